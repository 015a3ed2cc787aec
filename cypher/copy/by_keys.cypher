// The nodes with these labels and keys and, if `$parts` is true, their parts.
UNWIND $keys AS pair
LET row = {label: pair[0], key: pair[1], org: $org}
<<copy/_named of row>>
UNWIND [named] + CASE WHEN $parts THEN [(named)<-[:OF|REVISION_OF|SAID_IN]-(part) | part] ELSE [] END AS n
RETURN <<copy/_found>>
