// How many items have a status.
<<entities/reviews/_filtered>>
RETURN count(review)
