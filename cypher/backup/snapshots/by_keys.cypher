// The nodes with these labels and keys and, if `$parts` is true, their parts.
UNWIND $keys AS pair
LET row = {label: pair[0], key: pair[1], org: $org}
<<db/graph/_named of row>>
UNWIND [named] + CASE WHEN $parts THEN [(named)<-[:OF|REVISION_OF|SAID_IN]-(part) | part] ELSE [] END AS n
RETURN <<db/graph/_found>>
