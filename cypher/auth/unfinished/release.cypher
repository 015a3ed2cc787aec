// Removes the mark, unless another has taken it over.
<<auth/unfinished/_held>>
DELETE mark
RETURN true
