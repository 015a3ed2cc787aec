// Candidates from the vector index. Its score is (1 + cosine) / 2.
MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>> LIMIT $each) SCORE AS score
LET closeness = 2 * score - 1
<<search/_found>>
