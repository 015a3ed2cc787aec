// Binds `worded` to the passages that the words arm nominates.
LET worded = [] // unless $words
LET worded = COLLECT { CALL db.index.fulltext.queryNodes('words', $words, {limit: $each}) YIELD node RETURN node } // if $words
