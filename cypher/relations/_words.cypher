// The title, the summary and the text of the entry, note or turn `it`.
[it.title, it.summary, coalesce(it.text, it.content)]
