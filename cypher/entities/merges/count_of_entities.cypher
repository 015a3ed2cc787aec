// How many merges each entity has taken part in.
UNWIND $ids AS id
RETURN [id, COUNT { <<entities/merges/_of_entity>> RETURN merge }]
