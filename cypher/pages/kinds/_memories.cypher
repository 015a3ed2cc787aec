// Adds the organization's pages to a union of its memories.
UNION ALL <<pages/kinds/_pages of memory>> RETURN memory
