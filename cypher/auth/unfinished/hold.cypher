// Says that the holder is still at work, unless another has taken over.
<<auth/unfinished/_held>>
RETURN true
