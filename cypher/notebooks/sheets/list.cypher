// One page of sheets, latest first. A person with notes for several audiences is placed by the latest readable one.
<<notebooks/sheets/_filtered>>
AND sheet.last_learned_at <= $after_at AND (sheet.last_learned_at < $after_at OR sheet.space < $after_id) // if $after_at
AND NOT EXISTS {
  MATCH (other:Sheet {space: sheet.space})
  USING INDEX SEEK other:Sheet(space, audience)
  WHERE <<notebooks/_readable of other>> AND [other.last_learned_at, other.audience] > [sheet.last_learned_at, sheet.audience]
}
WITH sheet ORDER BY sheet.org DESC, sheet.agent DESC, sheet.last_learned_at DESC, sheet.space DESC LIMIT $limit
WITH sheet.space AS space
<<notebooks/sheets/_summed>>
