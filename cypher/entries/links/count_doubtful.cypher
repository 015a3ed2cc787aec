// How many entries an undo or a move cannot place.
<<entries/links/_doubtful>>
RETURN count(entry)
