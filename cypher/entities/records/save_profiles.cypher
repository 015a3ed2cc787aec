// Replaces the profiles of these records, by their ids.
UNWIND keys($profiles) AS id
MATCH (record:Record {id: id, org: $org})
SET record.profile = $profiles[id]
