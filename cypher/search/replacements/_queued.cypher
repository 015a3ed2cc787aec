// The place in the queue for the memory `it`, if it is a statement, or an entry that relations may be taken from.
CASE WHEN it:Entry OR <<search/replacements/_subject>> IS NOT NULL THEN $queued END
