// Some of an organization's conversations whose transcripts have expired.
MATCH (organization:Organization {id: $org})
<<retention/_old_transcripts>>
RETURN <<conversations/_shape>> LIMIT $limit
