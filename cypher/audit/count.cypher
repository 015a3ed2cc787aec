// How many audit events pass a filter.
<<audit/_filtered>>
RETURN count(event)
