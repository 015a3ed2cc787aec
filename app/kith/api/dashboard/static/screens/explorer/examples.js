// Operations to start from: a name, what the key needs, the document and its variables.

export const EXAMPLES = [
  [
    "Who am I?",
    [],
    `{
  me {
    name
    permissions
    organization { name }
  }
}`,
  ],
  [
    "Search",
    ["READ"],
    `query ($query: String!) {
  search(query: $query, limit: 5) {
    score
    entry {
      title
      author { name }
      entities { label }
    }
  }
}`,
    { query: "late delivery" },
  ],
  [
    "Entities and their entries",
    ["READ"],
    `{
  entities(first: 5) {
    nodes {
      label
      entries(first: 3) { nodes { type title } }
    }
  }
}`,
  ],
  [
    "Agents and their lines",
    ["READ", "NOTEBOOKS"],
    `{
  agents {
    name
    lines { text noteCount }
  }
}`,
  ],
  [
    "Memorize",
    ["WRITE"],
    `mutation ($input: MemorizeInput!) {
  memorize(input: $input) {
    created
    entry { id title }
  }
}`,
    { input: { type: "KNOWLEDGE", content: "The explorer can write, too." } },
  ],
  [
    "Watch changes",
    ["READ"],
    `subscription {
  changes {
    subject
    action
    entry { title }
  }
}`,
  ],
];
