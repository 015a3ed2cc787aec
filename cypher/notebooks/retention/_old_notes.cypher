// Returns each `note` of `organization` that is older than its scope's retention period.
// With no period it is a thousand years, since a duration cannot be null.
UNWIND [['per_session', organization.working_note_days], ['per_contact', organization.person_note_days]] AS period
MATCH (note:Note {org: organization.id, scope: period[0]})
USING INDEX SEEK note:Note(org, scope, learned_at)
WHERE note.learned_at <= $now - duration({seconds: coalesce(period[1], 365000) * 86400})
RETURN note
