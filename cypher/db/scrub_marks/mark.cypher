// Notes that the store's files hold something that an organization has forgotten.
// Each has a mark of its own, so none waits for another. It has no `org`, as it must outlast its organization.
// The stamp tells a scrub that is under way that the mark was made again after it began.
MERGE (mark:ScrubDue {id: $id})
SET mark.stamp = randomUUID()
