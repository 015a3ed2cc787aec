// Changes what passages say about their owners.
UNWIND $cards AS card
MATCH (:Memory {id: card.owner, org: $org})<-[:OF]-(p:Passage)
SET p += card
SET p.entity = <<search/passages/_entity>>
