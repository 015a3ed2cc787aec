// Candidates from both indexes.
LET near = COLLECT {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>> LIMIT $each)
  RETURN p
}
LET reached = size(near)
<<search/_by_words>>
<<search/_found>>
