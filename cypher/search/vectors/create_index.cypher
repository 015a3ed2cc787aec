// The index for search by meaning. Its size comes from the model, so no migration can make it.
// Only the properties listed here can filter before the nearest are chosen. The default quantization is binary.
CREATE VECTOR INDEX meaning IF NOT EXISTS FOR (p:Passage) ON p.embedding
WITH [p.space, p.status, p.type, p.author, p.project, p.session, p.task, p.source, p.source_type, p.audience,
      p.entity, p.at, p.ends]
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine', `vector.quantization.type`: 'none'
}}
