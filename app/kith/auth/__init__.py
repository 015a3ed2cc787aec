"""Organizations (the tenants), their keys and JWT callers, rate limits, the operator and the audit log."""
