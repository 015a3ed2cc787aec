// Like pages/list, with only each key and content.
<<pages/_fitting>>
RETURN [
  [row IN [page IN pages[..fitting] | [page.key, page.content]] WHERE row[0] IS NOT NULL AND row[1] IS NOT NULL],
  size(pages) > fitting
]
