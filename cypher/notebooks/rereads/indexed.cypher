// The old words of corrected notes that conversations keep, where they answer one of these queries.
UNWIND $queries AS query
CALL db.index.fulltext.queryRelationships('reread_pii_terms', query) YIELD relationship
WITH DISTINCT startNode(relationship) AS conversation, endNode(relationship) AS note, relationship.words AS words
FILTER conversation.org = $org AND words IS NOT NULL
RETURN {conversation_id: conversation.id, note_id: note.id, words: words}
