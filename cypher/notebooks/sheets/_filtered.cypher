// Binds `sheet` to each of an agent's readable sheets whose key holds one of $parts, or whose notes hold $words.
// $dialled is the start of a number after its plus, or after a country code of up to three digits.
LET worded = COLLECT { // if $words
  CALL db.index.fulltext.queryNodes('words', $words) YIELD node // if $words
  WHERE node.ends > $alive_at.epochMillis * 1000 RETURN DISTINCT node.space // if $words
} // if $words
MATCH (sheet:Sheet {org: $org, agent: $agent})
USING INDEX SEEK sheet:Sheet(org, agent, last_learned_at, space)
WHERE sheet.last_learned_at IS NOT NULL AND sheet.space IS NOT NULL AND <<notebooks/_readable of sheet>>
AND (sheet.space IN worded OR any(part IN $parts WHERE toLower(sheet.contact_key) CONTAINS part) // if $words
  OR any(start IN [1, 2, 3, 4] WHERE substring(sheet.contact_key, start) STARTS WITH $dialled)) // if $words
