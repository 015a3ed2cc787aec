"""The GDPR's rights to erasure and of access, for one person across every feature."""
