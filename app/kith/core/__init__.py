"""What every feature shares. Nothing here talks to Neo4j or runs a model."""
