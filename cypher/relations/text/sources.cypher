// These entries, notes and turns, as texts that relations are taken from. With $quoted, only those that have some.
UNWIND $ids AS id
MATCH (memory:Memory {id: id}) WHERE memory.org = $org
FILTER EXISTS { (memory)<-[:TAKEN_FROM]-() } // if $quoted
RETURN [
  id, <<relations/_words of memory>>, coalesce(memory.author, memory.agent),
  toString(coalesce(memory.learned_at, memory.occurred_at, memory.at)),
  coalesce(memory.contact_key, COLLECT { MATCH (user:Record {key: memory.user_key}) RETURN 'user:' + user.external_id }[0]),
  CASE WHEN memory:Entry AND NOT <<entries/_personal of memory>> THEN [(memory)-[:ABOUT]->(entity) | entity.id] END,
  [(memory)<-[:TAKEN_FROM]-(relation) | <<relations/_shape of relation>>]
]
