// Leaves tombstones for erased records.
MATCH (organization:Organization {id: $org})
SET organization.tombstone_secret = $secret
UNWIND $ids AS id
MERGE (tombstone:Tombstone {id: id})
SET tombstone.org = $org, tombstone.at = $now, tombstone.lifted = false
