// Takes the write lock of every organization, and of every import or deletion of one, as `db/writes/_locked` does.
MATCH (lock:Sequence|Unfinished)
SET lock.followed = true
