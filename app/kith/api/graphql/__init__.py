"""The GraphQL interface: types and resolvers that hand straight over to the services."""
