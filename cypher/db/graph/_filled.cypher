// Gives `n` the properties of `row`. A plain list of floats would be stored at twice a vector's size.
SET n = row.properties
CALL (n, row) {
  UNWIND keys(row.vectors) AS name
  CALL db.create.setNodeVectorProperty(n, name, toFloatList(row.vectors[name]))
}
