// Returns each `note` of `organization` that is older than its scope's retention period.
UNWIND [['per_session', organization.working_note_days], ['per_contact', organization.person_note_days]] AS period
FILTER period[1] IS NOT NULL
MATCH (note:Note {org: organization.id, scope: period[0]})
USING INDEX note:Note(org, scope, learned_at)
WHERE note.learned_at <= $now - duration({seconds: period[1] * 86400})
RETURN note
