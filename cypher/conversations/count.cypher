// How many readable conversations pass a filter.
<<conversations/_filtered>>
RETURN count(conversation)
