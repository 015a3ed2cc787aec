// Candidates from both indexes. The one for vectors chooses among all of the space's passages.
// Lucene reads the matches of one condition 64 at a time, but it walks those of several one by one.
CALL () {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR $vector WHERE <<search/_in_spaces>> LIMIT $each) SCORE AS score
  <<search/_both_arms>>
}
WITH p, max(score) AS score
<<search/_found>>
