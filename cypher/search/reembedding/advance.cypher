// Requires the coming generation of every new passage, or makes it the current one. No row if it was abandoned.
<<search/reembedding/_locked>>
FILTER $generation IN [store.coming, store.generation]
CALL (store) {
  FILTER store.coming = $generation
  SET store.coming_required = true // unless $switching
  SET store.retired = coalesce(store.retired, []) + coalesce(store.generation, 0), store.replaced_model = store.model // if $switching
  SET store.generation = store.coming, store.model = store.coming_model, store.dimensions = store.coming_dimensions // if $switching
  SET store.vector_version = store.coming_version // if $switching
  REMOVE store.coming, store.coming_model, store.coming_dimensions, store.coming_version, store.coming_required // if $switching
}
RETURN true
