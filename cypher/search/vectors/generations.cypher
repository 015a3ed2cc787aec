// The store's generations of vectors.
MATCH (store:Store {id: 'kith'}) WHERE store.model IS NOT NULL
RETURN {
  current: {
    number: coalesce(store.generation, 0), model: store.model, dimensions: store.dimensions,
    version: coalesce(store.vector_version, 1)
  },
  coming: CASE WHEN store.coming IS NOT NULL THEN
    {number: store.coming, model: store.coming_model, dimensions: store.coming_dimensions, version: coalesce(store.coming_version, 1)}
  END,
  replaced_model: store.replaced_model,
  retired: coalesce(store.retired, []),
  loading: coalesce(store.loading_until > datetime(), false)
}
