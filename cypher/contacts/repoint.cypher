// Links these notes or conversations to the contacts that their properties now name.
UNWIND $ids AS id
LET row = {label: $label, key: id, org: $org}
<<copy/_named of row>>
MATCH (named)-[old:ABOUT|WITH]->()
<<contacts/_attach of named>>
CREATE (named)-[:$(type(old))]->(contact)
DELETE old
