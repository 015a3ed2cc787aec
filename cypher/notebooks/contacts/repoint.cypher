// Links these notes or conversations to the contacts that their properties now name.
UNWIND $ids AS id
LET row = {label: $label, key: id, org: $org}
<<db/graph/_named of row>>
MATCH (named)-[old:ABOUT|WITH]->()
<<notebooks/contacts/_attach of named>>
CREATE (named)-[:$(type(old))]->(contact)
DELETE old
