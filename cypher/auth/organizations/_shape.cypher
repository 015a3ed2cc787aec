// `organization` as an Organization.
organization {.*, created_at: toString(organization.created_at)}
