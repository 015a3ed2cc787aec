// How many readable conversations pass a filter.
<<notebooks/conversations/_filtered>>
RETURN count(conversation)
