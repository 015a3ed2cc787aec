// Removes the mark, unless another has taken it over.
<<unfinished/_held>>
DELETE mark
RETURN true
