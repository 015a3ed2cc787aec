// `page` as a Page.
page {.*, pii_terms: null, created_at: toString(page.created_at), updated_at: toString(page.updated_at)}
