// How many relationships the store has.
MATCH ()-[link]->()
RETURN count(link)
