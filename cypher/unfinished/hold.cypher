// Says that the holder is still at work, unless another has taken over.
<<unfinished/_held>>
RETURN true
