// Begins a generation of vectors, unless one is being built.
<<search/reembedding/_locked>>
FILTER store.coming IS NULL
SET store.generations_begun = store.generations_begun + 1
SET store.coming = store.generations_begun, store.coming_model = $model, store.coming_dimensions = $dimensions
SET store.coming_version = $version
