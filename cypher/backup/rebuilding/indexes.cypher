// The same for its other indexes, apart from the two that every store is made with.
SHOW INDEXES YIELD createStatement, type, owningConstraint
WHERE owningConstraint IS NULL AND type <> 'LOOKUP'
RETURN {statement: createStatement, searches: type IN ['VECTOR', 'FULLTEXT']}
