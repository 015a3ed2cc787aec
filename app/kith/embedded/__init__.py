"""Fetches, configures and supervises the Neo4j that Kith runs for itself."""
