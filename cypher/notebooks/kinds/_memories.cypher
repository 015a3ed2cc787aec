// Adds the organization's notes to a union of its memories.
UNION ALL <<notebooks/kinds/_notes of memory>> RETURN memory
