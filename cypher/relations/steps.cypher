// Each entity's relations with the names of their ends, and whether it has too many to list. Of such a hub's incoming
// ones only a thorough read has any: those of other types than `works_at`, and a few of that.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
LET hub = COUNT { (entity)<-[:OBJECT]-() } > $most
RETURN [id, [hub, COLLECT {
  CALL (entity, hub) {
    MATCH (entity)-[:SUBJECT_OF]->(relation) RETURN relation
    UNION ALL FILTER NOT hub MATCH (entity)<-[:OBJECT]-(relation) RETURN relation
    UNION ALL FILTER hub MATCH (entity)<-[:OBJECT]-(relation) WHERE relation.type = 'works_at' RETURN relation LIMIT 50 // if $thorough
    UNION ALL FILTER hub MATCH (entity)<-[:OBJECT]-(relation) WHERE relation.type <> 'works_at' RETURN relation // if $thorough
  }
  FILTER <<relations/_wanted of relation>>
  LET subject = [(relation)<-[:SUBJECT_OF]-(it) | it][0], object = [(relation)-[:OBJECT]->(it) | it][0]
  RETURN [
    relation.id, relation.type, relation.role, relation.origin, <<relations/_confirmed of relation>>, relation.stated_by,
    toString(relation.valid_from), CASE WHEN relation.valid_until <= $now THEN toString(relation.valid_until) END,
    subject.id, coalesce(subject.label, subject.user_ids[0], subject.id),
    object.id, coalesce(object.label, object.user_ids[0], object.id)
  ] LIMIT 600
}]]
