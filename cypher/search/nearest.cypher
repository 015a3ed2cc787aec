// Candidates from both indexes, which choose among the passages in the scope.
CALL () {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>> LIMIT $each) SCORE AS score
  <<search/_both_arms>>
}
WITH p, max(score) AS score
<<search/_found>>
