"""Starting, running and stopping a gateway, with its embedded Neo4j."""
