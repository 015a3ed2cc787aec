// Takes the organization's write lock without numbering a commit, then binds `sequence` and `organization`.
// It sets a constant, once: `seq = seq` can write back a stale number, and a second touch deadlocks with writers.
MATCH (sequence:Sequence {org: $org})
SET sequence.followed = true
WITH sequence
MATCH (organization:Organization {id: $org})
