// The item with this id.
MATCH (review:Review {id: $id, org: $org})
RETURN <<entities/reviews/_shape>>
