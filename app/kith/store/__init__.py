"""Neo4j: the driver, migrations and one typed function for each statement in cypher/."""
