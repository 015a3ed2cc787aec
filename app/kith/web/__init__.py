"""What the interfaces served over HTTP share: credentials, bodies and status codes."""
