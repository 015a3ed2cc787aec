// How many earlier wordings each entry has.
UNWIND $ids AS id
RETURN [id, COUNT { (:Memory {id: id, org: $org})<-[:REVISION_OF]-(:Revision {reworded: true}) }]
