// Changes settings. A null removes one, so that its default applies. With no passages, a language holds at once.
MATCH (organization:Organization {id: $org})
SET organization += $settings
CALL (organization) {
  FILTER NOT EXISTS { MATCH (space:Space {org: $org}) WHERE space.id IS NOT NULL }
  SET organization.stemming = organization.language
}
RETURN <<auth/organizations/_shape>>
