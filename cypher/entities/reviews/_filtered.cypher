// Binds `review` to each item with one status, and ends in an open WHERE.
MATCH (review:Review {org: $org, status: $status})
WHERE review.created_at IS NOT NULL AND review.id IS NOT NULL
