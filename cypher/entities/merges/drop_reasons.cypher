// Drops the reasons that quote a value in $foreign, a map from entities to values that are no longer theirs.
// A merge or review that concerns two of those entities is erased with either, so it keeps its reasons.
UNWIND keys($foreign) AS id
MATCH (:Entity {id: id, org: $org})<-[:MERGED_INTO]-*(member)
MATCH (member)<-[:DESCRIBES|KEPT|ABSORBED|CONCERNS]-(explained)
WITH explained, collect(DISTINCT id) AS sides WHERE size(sides) = 1
SET explained.reasons = [
  reason IN explained.reasons WHERE none(value IN $foreign[sides[0]] WHERE reason CONTAINS value)
]
