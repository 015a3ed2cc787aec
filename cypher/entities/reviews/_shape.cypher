// `review` as a Review.
review {
  .id, .kind, .status, .record_id, .other_id, .merge_id, .confidence, .reasons, .decided_by,
  created_at: toString(review.created_at), decided_at: toString(review.decided_at)
}
