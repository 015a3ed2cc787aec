// An organization's keys, oldest first, or just one of them.
MATCH (:Organization {id: $org})<-[:OPENS]-(key:Key)
WHERE key.id = $id // if $id
ORDER BY key.id
RETURN <<auth/keys/_shape>>
