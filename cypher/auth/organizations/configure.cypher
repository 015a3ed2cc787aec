// Changes settings. A null removes one, so that its default applies.
MATCH (organization:Organization {id: $org})
SET organization += $settings
RETURN <<auth/organizations/_shape>>
