// Where `n` is, and about how many bytes it takes to read.
[
  elementId(n),
  reduce(bytes = 100 * coalesce(size(n.ids), 0), text IN [n.content, n.summary, n.metadata, n.data, n.profile, n.text]
    | bytes + CASE WHEN text IS :: STRING NOT NULL THEN size(text) ELSE 0 END)
]
