// Candidates from both indexes, which choose among the passages in the scope.
CALL () {
  LET family = COLLECT { MATCH (:Entity {id: $entity})<-[:MERGED_INTO]-*(member) RETURN member.id } + 'several' // if $entity
  MATCH (p:Passage) SEARCH p IN (
    VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>>
    AND p.entity IN family // if $entity
    LIMIT $each
  ) SCORE AS score
  <<search/_both_arms>>
}
WITH p, max(score) AS score
<<search/_found>>
