// Whether one organization, or any, has forgotten something since the last scrub.
RETURN EXISTS {
  MATCH (mark:ScrubDue)
  WHERE mark.id IN $ids // if $ids
}
