// The vector index cannot filter on a list, so `p` also says which entity it is about when there is just one.
CASE size(p.entities) WHEN 0 THEN null WHEN 1 THEN p.entities[0] ELSE 'several' END
