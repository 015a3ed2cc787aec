// The words, their language and the vector of each of these memories' passages.
MATCH (organization:Organization {id: $org})
UNWIND $owners AS owner
MATCH (:Memory {id: owner, org: $org})<-[:OF]-(p:Passage)
WITH organization, owner, p.ordinal AS ordinal, p.words AS words, toFloatList(p.embedding) AS vector
WHERE ordinal IS NOT NULL AND words IS NOT NULL AND vector IS NOT NULL
RETURN [owner, ordinal, words, coalesce(organization.stemming, 'english'), vector]
