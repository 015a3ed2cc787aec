// What each entity's records say together.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(entity:Entity)
WITH id, entity.profile AS profile, entity.user_ids AS user_ids WHERE profile IS NOT NULL
RETURN [id, profile, user_ids]
