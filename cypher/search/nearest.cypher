// Candidates from both indexes.
MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>> LIMIT $each) SCORE AS similarity
WITH collect(p) AS near, collect(similarity) AS similarities, count(*) AS reached
<<search/_by_words>>
<<search/_found>>
