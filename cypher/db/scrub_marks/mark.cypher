// Notes that the store's files hold something that an organization has forgotten.
// Each has a mark of its own, so none waits for another. It has no `org`, as it must outlast its organization.
MERGE (:ScrubDue {id: $id})
