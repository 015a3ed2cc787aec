// The live intents on any of these entities: the exclusive ones first, then the oldest. With `$employed_at`, then those
// on their employers and on their people. A company may have many people, so the organization's intents are tried.
UNWIND $entity_ids AS id
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(named:Entity)
CALL (named) {
  LET entity = named
  <<coordination/intents/_on>>
  RETURN entry, false AS related
  UNION ALL // if $employed_at
  FILTER EXISTS { (named)-[:SUBJECT_OF|OBJECT]-() } // if $employed_at
  MATCH (entry:Entry {org: $org}) USING INDEX SEEK entry:Entry(org, lapses_at) WHERE entry.lapses_at > $now // if $employed_at
  FILTER entry.type = 'intent' AND entry.status = 'active' // if $employed_at
  LET about = [(entry)-[:ABOUT]->(other) | other] // if $employed_at
  UNWIND about + named AS worker // if $employed_at
  MATCH (worker)-[:SUBJECT_OF]->(job)-[:OBJECT]->(employer) // if $employed_at
  WHERE CASE worker WHEN named THEN employer IN about ELSE employer = named AND $staff END AND // if $employed_at
  <<relations/_employment of job>>
  AND (worker <> named OR NOT <<entries/_personal of entry>>) // if $nobodys
  RETURN entry, true AS related // if $employed_at
}
FILTER entry.author <> $apart_from // if $apart_from
WITH entry, min(related) AS related
WITH entry, related, entry:Exclusive AS exclusive ORDER BY related, exclusive DESC, entry.created_at, entry.id LIMIT $limit
RETURN {entry: <<entries/_shape>>, exclusive: exclusive, related: related}
