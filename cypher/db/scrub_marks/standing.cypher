// Each mark as it is now.
MATCH (mark:ScrubDue)
RETURN [mark.id, coalesce(mark.stamp, '')]
