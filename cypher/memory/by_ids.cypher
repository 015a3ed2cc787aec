// The entries, notes, searchable turns and pages among these, as far as they are readable. Then the outdated ones'
// ids, each with its successor if that is readable too.
LET found = COLLECT { UNWIND $ids AS id MATCH (memory:Memory {id: id}) WHERE memory.org = $org RETURN memory }
RETURN [
  [entry IN found WHERE entry:Entry | <<entries/_shape>>],
  [note IN found WHERE note:Note AND <<notebooks/_readable of note>> | <<notebooks/notes/_shape>>],
  [turn IN found WHERE turn:Turn AND <<notebooks/_readable of turn>> | <<notebooks/turns/_shape>>],
  [page IN found WHERE page:Page | <<pages/_shape>>],
  COLLECT {
    UNWIND found AS old
    MATCH (old)<-[:REPLACES]-(new)
    WHERE new:Entry OR <<notebooks/_readable of new>>
    RETURN [old.id, {by: new.id, since: toString(<<search/replacements/_made of new>>)}]
  }
]
