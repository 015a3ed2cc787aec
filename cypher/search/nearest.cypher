// Candidates from both indexes, which choose among the passages in the scope.
CALL () {
  LET family = $several + COLLECT { // if $entities
    UNWIND $entities AS id MATCH (:Entity {id: id})<-[:MERGED_INTO]-*(member) RETURN member.id // if $entities
  } // if $entities
  MATCH (p:Passage) SEARCH p IN (
    VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>>
    AND p.entity IN family // if $entities
    LIMIT $each
  ) SCORE AS score
  <<search/_both_arms>>
}
WITH p, max(score) AS score
<<search/_found>>
