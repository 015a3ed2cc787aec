// Stores a key's new expiry or revocation.
MATCH (:Organization {id: $org})<-[:OPENS]-(key:Key {id: $key.id})
SET key += $key
