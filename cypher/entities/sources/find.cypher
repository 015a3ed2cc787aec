// What sources have declared, by name.
MATCH (source:Source {org: $org})
WHERE source.name IN $names // if $names
WHERE source.name IS NOT NULL // unless $names
AND source.keys IS NOT NULL
RETURN [source.name, source.kind, source.keys, source.fields] ORDER BY source.name
