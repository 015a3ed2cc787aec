// Has an organization's words stemmed in its language from now on. No row if they all are already.
MATCH (organization:Organization {id: $org})
LET language = coalesce(organization.language, 'english')
FILTER organization.restemming OR language <> coalesce(organization.stemming, 'english')
SET organization.stemming = language, organization.restemming = true
RETURN language
