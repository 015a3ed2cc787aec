"""Entity resolution: records, the entities that they describe, merges and the review queue."""
