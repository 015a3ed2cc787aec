// The items with these ids.
UNWIND $ids AS id
MATCH (review:Review {id: id, org: $org})
RETURN <<entities/reviews/_shape>>
