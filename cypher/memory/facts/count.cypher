// How many facts an entity has.
<<memory/facts/_standing>>
RETURN count(fact)
