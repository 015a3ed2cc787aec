// One page of the items with a status, oldest first.
<<entities/reviews/_filtered>>
AND review.created_at >= $after_at AND (review.created_at > $after_at OR review.id > $after_id) // if $after_at
WITH review ORDER BY review.org, review.status, review.created_at, review.id LIMIT $limit
RETURN <<entities/reviews/_shape>>
