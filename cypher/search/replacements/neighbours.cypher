// These statements, each with its place in the queue and the nearest others on its subject.
// Then the words and the vector of each statement that was named, in the order in which they were made.
LET due = COLLECT {
  UNWIND $ids AS id
  MATCH (own:Memory {id: id, org: $org})<-[:OF]-(p:Passage {ordinal: 0})
  WITH own, p AS first, p.embedding AS vector, <<search/replacements/_subject of own>> AS subject
  LET family = COLLECT { MATCH (own:Entry)-[:ABOUT]->()<-[:MERGED_INTO]-*(member) RETURN member.id }
  RETURN {own: own, queued: first.queued, near: COLLECT {
    CALL (own, first, vector, subject, family) {
      WHEN subject IS NOT NULL AND own:Entry THEN
        MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR vector WHERE p.entity IN family LIMIT $each) RETURN p
      WHEN subject IS NOT NULL THEN
        MATCH (p:Passage) SEARCH p IN (
          VECTOR INDEX meaning FOR vector WHERE p.space = first.space AND p.type = first.type LIMIT $each
        ) RETURN p
    }
    MATCH (p)-[:OF]->(other)
    WHERE other <> own AND other.org = $org AND <<search/replacements/_subject of other>> = subject
    RETURN DISTINCT other
  }}
}
RETURN [
  [each IN due | [each.own.id, each.queued, [other IN each.near | other.id]]],
  COLLECT {
    UNWIND [each IN due WHERE size(each.near) > 0] AS each
    UNWIND [each.own] + each.near AS memory
    WITH DISTINCT memory
    MATCH (memory)<-[:OF]-(p:Passage {ordinal: 0})
    WITH memory, p, coalesce(memory.text, memory.content, '') AS text ORDER BY <<search/replacements/_order of memory>>
    LET title = CASE WHEN NOT text STARTS WITH left(memory.title, 20) THEN memory.title + '. ' END
    RETURN [memory.id, p.words, left(coalesce(title, '') + coalesce(memory.summary + ' ', '') + text, $characters),
      toFloatList(p.embedding)]
  }
]
