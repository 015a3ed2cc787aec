"""Relations in the graph."""
