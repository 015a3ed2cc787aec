// How many audit events pass a filter.
<<auth/audit/_filtered>>
RETURN count(event)
