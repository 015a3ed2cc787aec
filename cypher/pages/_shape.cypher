// `page` as a Page.
page {
  .id, .folder, .key, .content, .bytes, .redactions, .updated_by,
  created_at: toString(page.created_at), updated_at: toString(page.updated_at)
}
