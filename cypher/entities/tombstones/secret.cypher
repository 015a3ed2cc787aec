// The secret that keys the organization's tombstones, if it has any.
MATCH (organization:Organization {id: $org}) WHERE organization.tombstone_secret IS NOT NULL
RETURN organization.tombstone_secret
