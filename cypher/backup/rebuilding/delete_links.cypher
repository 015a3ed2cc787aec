// Deletes these relationships.
UNWIND $ids AS id
MATCH ()-[link]->() WHERE id(link) = id
DELETE link
