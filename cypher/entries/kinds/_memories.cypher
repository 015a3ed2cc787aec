// Adds the organization's entries to a union of its memories.
UNION ALL <<entries/kinds/_entries of memory>> RETURN memory
