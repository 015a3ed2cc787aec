// The words of these memories.
UNWIND $ids AS id
MATCH (memory:Memory {id: id, org: $org})
RETURN memory {.id, .content, .key, .title, .summary, tags: coalesce(memory.tags, []), labels: labels(memory)}
