"""What the interfaces served over HTTP share: credentials, bodies, status codes, and operations in plain JSON."""
