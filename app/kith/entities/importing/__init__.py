"""From a file of records, as people save one, to what is resolved. Described in docs/importing.md."""
