// The next pages of a folder, and whether more follow.
<<pages/_fitting>>
RETURN [[page IN pages[..fitting] | <<pages/_shape>>], size(pages) > fitting]
