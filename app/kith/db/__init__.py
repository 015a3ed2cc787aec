"""Neo4j: the driver, statements, the writer with its group commit, and migrations."""
