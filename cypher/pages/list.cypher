// The next pages of a folder, and whether more follow. A page that is being deleted reads as nulls.
<<pages/_fitting>>
RETURN [
  [row IN [page IN pages[..fitting] | <<pages/_shape>>] WHERE all(name IN keys(row) WHERE row[name] IS NOT NULL)],
  size(pages) > fitting
]
