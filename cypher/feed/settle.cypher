// The number of the latest commit that can be read whole, and the key that seals the organization's cursors.
// A commit shows in one index after another, and keeps its lock until it is in all of them. So this takes the lock.
<<db/writes/_locked>>
CALL (organization) { FILTER organization.cursor_key IS NULL SET organization.cursor_key = $new_key }
RETURN {seq: sequence.seq, cursor_key: organization.cursor_key}
