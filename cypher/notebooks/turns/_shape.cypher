// `turn` as a StoredTurn.
turn {.*, pii_terms: null, at: toString(turn.at), occurred_at: toString(turn.occurred_at)}
