// Deletes these conversations' transcripts.
UNWIND $ids AS id
MATCH (:Conversation {id: id, org: $org})<-[:SAID_IN]-(turn)
DETACH DELETE turn
