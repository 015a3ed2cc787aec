// The statements that would make the store's constraints again, with their indexes.
SHOW CONSTRAINTS YIELD createStatement
RETURN {statement: createStatement, searches: false}
