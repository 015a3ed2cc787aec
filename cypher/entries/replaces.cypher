// Whether one entry supersedes another, directly or through others.
RETURN EXISTS { (:Memory {id: $older_id, org: $org})<-[:SUPERSEDES]-*(:Memory {id: $newer_id}) }
