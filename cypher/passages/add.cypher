// Stores passages, and counts them towards their spaces' sizes. Returns whether $generations, of which each passage
// has a vector, are all that the store needs now.
CALL () {
  UNWIND keys($sizes) AS id
  MERGE (space:Space {id: id})
  SET space.org = $org, space.size = coalesce(space.size, 0) + $sizes[id]
}
CALL () {
  UNWIND $rows AS row
  MATCH (memory:Memory {id: row.card.owner, org: $org})
  UNWIND range(0, size(row.passages) - 1) AS ordinal
  CREATE (p:Passage)-[:OF]->(memory)
  SET p = row.card, p.ordinal = ordinal, p.words = row.passages[ordinal][0]
  SET p.entity = <<passages/_entity>>
  WITH p, row.passages[ordinal][1] AS vectors
  UNWIND keys(vectors) AS property
  CALL db.create.setNodeVectorProperty(p, property, toFloatList(vectors[property]))
}
MATCH (store:Store {id: 'kith'})
RETURN coalesce(store.generation, 0) IN $generations AND (store.coming_required IS NULL OR store.coming IN $generations)
