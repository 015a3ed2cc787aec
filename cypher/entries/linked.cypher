// The entries with these ids or source keys, with their links.
CALL () {
  UNWIND $ids AS id MATCH (entry:Memory {id: id}) RETURN entry
  UNION
  UNWIND $source_keys AS key MATCH (entry:Entry {source_key: key}) RETURN entry
}
FILTER entry:Entry AND entry.org = $org
RETURN [<<entries/_shape>>, [(entry)-[link:ABOUT]->(entity:Entity) | [entity.id, link.through]]]
