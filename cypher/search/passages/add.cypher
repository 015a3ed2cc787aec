// Stores passages, and counts them towards their spaces' sizes. A statement's first joins the queue to be compared.
CALL () {
  UNWIND keys($sizes) AS id
  MERGE (space:Space {id: id})
  SET space.org = $org, space.size = coalesce(space.size, 0) + $sizes[id]
}
UNWIND $rows AS row
MATCH (memory:Memory {id: row.metadata.owner, org: $org})
LET queued = <<search/replacements/_queued of memory>>
UNWIND range(0, size(row.passages) - 1) AS ordinal
CREATE (p:Passage)-[:OF]->(memory)
SET p = row.metadata, p.ordinal = ordinal, p.words = row.passages[ordinal][0]
SET p.queued = CASE ordinal WHEN 0 THEN queued END
SET p.entity = <<search/passages/_entity>>
WITH p, row.passages[ordinal][1] AS vectors
UNWIND keys(vectors) AS property
CALL db.create.setNodeVectorProperty(p, property, toFloatList(vectors[property]))
