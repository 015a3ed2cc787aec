// The id of the statement that replaces `it`, or null.
[(it)<-[:REPLACES]-(successor) | successor.id][0]
