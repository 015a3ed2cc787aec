// Some of an organization's conversations whose transcripts have expired.
MATCH (organization:Organization {id: $org})
<<notebooks/retention/_old_transcripts>>
RETURN <<notebooks/conversations/_shape>> LIMIT $limit
