// Whether `new` may replace `old`. Nothing may that was stored before a link from `old` was undone.
coalesce(
  <<search/replacements/_subject of old>> = <<search/replacements/_subject of new>>
  AND <<search/replacements/_order of old>> < <<search/replacements/_order of new>>
  AND NOT EXISTS { MATCH (veto:Veto {org: old.org, id: old.id}) WHERE veto.at >= coalesce(new.created_at, new.at) },
  false
)
