// Stores nodes, and returns where each is. A plain list of floats would be stored at twice a vector's size.
UNWIND $rows AS row
CREATE (n:$(row.labels))
SET n = row.properties
CALL (n, row) {
  UNWIND keys(row.vectors) AS name
  CALL db.create.setNodeVectorProperty(n, name, toFloatList(row.vectors[name]))
}
RETURN collect(elementId(n))
