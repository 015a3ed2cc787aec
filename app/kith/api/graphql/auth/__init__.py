"""Keys, organizations and the audit log in GraphQL."""
