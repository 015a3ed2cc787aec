// Stores the decision on an item.
MATCH (review:Review {id: $review.id, org: $org})
SET review += $review
