// The number of each organization's latest commit, which may still be on its way into the indexes.
UNWIND $orgs AS org
MATCH (sequence:Sequence {org: org})
RETURN [org, sequence.seq]
