// Binds `pages` to the next pages in order, and `fitting` to how many to take: at most $first, until $most_bytes.
// No content is read here. It is only loaded for the pages that the statement returns.
LET pages = COLLECT { <<pages/_in_order>> RETURN page }
LET fitting = reduce(
  taken = [0, 0], page IN pages[..$first] |
  CASE WHEN taken[1] < $most_bytes THEN [taken[0] + 1, taken[1] + coalesce(page.bytes, 0)] ELSE taken END
)[0]
