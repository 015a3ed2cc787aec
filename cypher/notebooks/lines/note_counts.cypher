// How many readable notes each line has produced.
UNWIND $ids AS id
RETURN [id, COUNT { MATCH (:Line {id: id, org: $org})-[:PRODUCED]->(note) WHERE <<notebooks/_readable of note>> }]
