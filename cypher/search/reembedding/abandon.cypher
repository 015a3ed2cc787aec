// Gives up the generation that is being built.
<<search/reembedding/_locked>>
FILTER store.coming = $generation
SET store.retired = coalesce(store.retired, []) + $generation
REMOVE store.coming, store.coming_model, store.coming_dimensions, store.coming_version, store.coming_required
