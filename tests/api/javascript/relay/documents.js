// Only Relay's compiler reads this file.
graphql`
  query documentsQuery($id: ID!, $after: String) {
    node(id: $id) {
      ...documents_entity @arguments(after: $after) @alias(as: "entity")
    }
  }
`;

graphql`
  fragment documents_entity on Entity
  @argumentDefinitions(first: { type: "Int", defaultValue: 2 }, after: { type: "String" })
  @refetchable(queryName: "documentsRefetchQuery") {
    entries(first: $first, after: $after) @connection(key: "documents_entries") {
      edges {
        node {
          content
        }
      }
    }
  }
`;

graphql`
  query documentsPastQuery($id: ID!, $then: DateTime) {
    recall(entityId: $id, asOf: $then) {
      nodes {
        asOf
        content
      }
    }
  }
`;
