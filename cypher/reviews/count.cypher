// How many items have a status.
<<reviews/_filtered>>
RETURN count(review)
