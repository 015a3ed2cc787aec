// The ids of these conversations' searchable turns.
UNWIND $ids AS id
MATCH (:Conversation {id: id, org: $org})<-[:SAID_IN]-(turn:Memory)
RETURN turn.id
