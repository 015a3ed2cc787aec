// Where these things are, with their revisions and turns.
UNWIND $keys AS pair
LET row = {label: pair[0], key: pair[1], org: $org}
<<db/graph/_named of row>>
UNWIND [named] + [(named)<-[:REVISION_OF|SAID_IN]-(part) | part] AS n
RETURN <<db/graph/_found>>
