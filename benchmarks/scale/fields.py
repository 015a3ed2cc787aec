"""A call for every GraphQL query and mutation, and for each filter that takes another way through the store."""

from benchmarks.scale.calls import Call, field
from benchmarks.scale.scene import BATCH, UNLINED
from benchmarks.scale.scene import Scene as S
from harness.synthetic.contents import FOLDER, NOTEBOOK, RARE_AUTHOR, RARE_TYPE

ENTRY = "id type status title content tags occurredAt author { name } entities { id }"
NOTE = "id scope content lineText createdAt"
ENTRIES, NOTES, IDS = f"nodes {{ {ENTRY} }}", f"nodes {{ {NOTE} }}", "nodes { id }"
HITS = "score entry { id content occurredAt }"
WRITTEN, ERASED, DECLARED = "entry { id }", "notesDeleted", "granted others { entry { id } }"
EXPERTS = "score agent { name } evidence { id title }"
TALLIES = "total byDay { key count } byAgent { key count }"
TURNS = [{"speaker": "CONTACT", "text": S.text}] * 4
RECORD = {"sourceName": "web", "externalId": S.unique, "data": S.new_person}
PERSONS_NOTE = {"agent": NOTEBOOK, "scope": "PER_CONTACT", "contactKey": S.phone, "content": S.text}

ENTRY_FILTERS = {
    "project": {"project": lambda s: s.of_step("project")},
    "rare tag": {"tags": [lambda s: s.of_step("batch")]},
    "common tag": {"tags": ["routine"]},
    "rare author": {"author": RARE_AUTHOR},
    "common author": {"author": "sales"},
    "rare type": {"types": [RARE_TYPE.name]},
    "common type": {"types": ["DECISION", "FINDING"]},
    "status": {"statuses": ["SUPERSEDED"]},
    "task": {"taskId": lambda s: f"task-{s.number // 1000 * 10}"},
    "session": {"sessionId": lambda s: f"session-{s.number // 1000 * 100}"},
    "source id": {"sourceId": lambda s: f"source-{s.number // 1000 * 1000}"},
    "source type": {"sourceType": lambda s: s.of_step("channel")},
    "source name": {"sourceName": lambda s: s.of_step("feed")},
    "user": {"userId": S.user},
}
NOTE_FILTERS = {
    "contact": {"contactKey": S.phone},
    "rare agent": {"agent": UNLINED},
    "scope": {"scope": "PER_SESSION"},
    "session": {"sessionKey": "call-0"},
    "line": {"lineId": S.line},
}
CONVERSATION_FILTERS = {
    "contact": {"contactKey": S.phone},
    "rare agent": {"agent": RARE_AUTHOR},
    "session": {"sessionKey": "call-0"},
    "state": {"noticing": "FAILED"},
}


def _listed(name: str, selection: str, filters: dict[str, object]) -> list[Call]:
    """A list's first page, the same under each filter, and its count."""
    filtered = [field(name, selection, filter=wanted).named(f"by {case}") for case, wanted in filters.items()]
    return [field(name, selection), *filtered, field(name, "totalCount", first=0).named("count")]


QUERIES = [
    field("search", HITS, query=S.text, limit=10),
    *(
        field("search", HITS, query=S.text, limit=10, filter=ENTRY_FILTERS[case]).named(f"by {case}")
        for case in ("project", "rare tag", "common tag", "user")
    ),
    field("entry", f"{ENTRY} revisions {{ totalCount {IDS} }} statusHistory {{ status }}", id=S.entry),
    field("recall", ENTRIES, entityId=S.entity),
    field("recall", ENTRIES, fields=S.fields).named("by fields"),
    *_listed("entries", ENTRIES, ENTRY_FILTERS),
    *(
        field("entries", "totalCount", first=0, filter=ENTRY_FILTERS[case]).named(f"count by {case}")
        for case in ("project", "rare tag", "common tag", "rare type")
    ),
    field(
        "entity",
        f"label fields contactKeys records {{ {IDS} }} merges {{ {IDS} }} entries {{ totalCount }}",
        id=S.entity,
    ),
    *_listed("entities", "nodes { id label }", {}),
    field("entities", "nodes { id label }", q=S.name).named("by name"),
    field("entities", "nodes { id label }", kind="ORGANIZATION").named("by rare kind"),
    field("record", "data entity { id }", id=S.record),
    field("review", "confidence entity { label } other { label }", id=S.new_review),
    field("reviews", "totalCount nodes { confidence entity { label } other { label } }"),
    field("sources", "name"),
    field("relations", "nodes { type subject { label } object { label } }", of={"userId": S.user}),
    field("path", "id", fromId=S.entity, toId=S.new_entity),
    field("intents", "entry { id }", userId=S.user),
    field("experts", EXPERTS, topic=S.text),
    field("experts", EXPERTS, userId=S.user).named("on a person"),
    field("trackRecord", "total outcomes { type status count }", agent="sales"),
    field("trackRecord", "total outcomes { type status count }", agent=RARE_AUTHOR).named("of a rare author"),
    field("page", "content", folder=FOLDER, key="page-0"),
    field("folders", "nodes { name pageCount bytes }"),
    field("pages", "totalCount nodes { key bytes }", folder=FOLDER),
    field("grepPages", "key line", folder=FOLDER, pattern=S.unique),
    field("searchPages", "excerpt", folder=FOLDER, query=S.text),
    field("readMemory", folder=FOLDER, key="page-0"),
    field("listMemories", folder=FOLDER),
    field("grepMemory", folder=FOLDER, pattern=S.unique),
    field("agent", "memoryEnabled lines { text noteCount }", name=NOTEBOOK),
    field("agents", "name"),
    field("conversation", "reread { content } noted { content } turns { nodes { text } }", id=S.conversation),
    *_listed("conversations", IDS, CONVERSATION_FILTERS),
    field("note", NOTE, id=S.note),
    *_listed("notes", NOTES, NOTE_FILTERS),
    field("recallNotes", f"note {{ {NOTE} }}", agent=NOTEBOOK, scope="PER_CONTACT", contactKey=S.phone, query=S.text),
    field("recallNotes", f"note {{ {NOTE} }}", agent=NOTEBOOK, scope="AGENT_GLOBAL", query=S.text).named("business"),
    field("sheet", f"label noteCount notes {{ {NOTES} }}", agent=NOTEBOOK, contactKey=S.phone),
    field("sheets", "nodes { contactKey label noteCount }", agent=NOTEBOOK),
    field("sheets", "totalCount", agent=NOTEBOOK, first=0).named("count"),
    field("sheets", "nodes { contactKey }", agent=NOTEBOOK, q=S.word).named("by a word"),
    field("sheets", "nodes { contactKey }", agent=NOTEBOOK, q=lambda s: s.phone()[-7:]).named("by a number"),
    field("briefing", "text", contactKey=S.phone, agent=NOTEBOOK),
    field("briefing", "text", contactKey=S.phone, agent=NOTEBOOK, question=S.text).named("with a question"),
    field("exportPerson", userId=S.user),
    field("stats", f"entries {{ {TALLIES} }}").named("of entries"),
    field("stats", f"notes {{ {TALLIES} }}").named("of notes"),
    field("changeCursor"),
    field("scrubDue"),
    field("auditLog", f"totalCount {IDS}"),
    field("keys", "id"),
    field("me", "name"),
]

RERANKED = field("search", HITS, query=S.text, limit=10, rerank=True).named("reranked")

MUTATIONS = [
    field("memorize", WRITTEN, input={"content": S.text}),
    field("memorize", WRITTEN, input={"content": S.text, "entityFields": S.fields}).named("by fields"),
    field("memorizeMany", WRITTEN, inputs=[{"content": S.text}] * BATCH),
    field("updateEntry", WRITTEN, id=S.new_entry, input={"content": S.text}),
    field("setEntryStatus", "id", id=S.new_entry, status="SUPERSEDED", supersededBy=S.entry),
    field("purgeEntry", "id", id=S.new_entry),
    field("resolve", "entity { id }", input=RECORD),
    field("resolveMany", "entity { id }", inputs=[RECORD] * BATCH),
    field("mergeEntities", "id", keepId=S.new_entity, absorbId=S.new_entity),
    field("undoMerge", "id", id=S.new_merge),
    field("moveRecord", "id", id=S.new_second_record),
    field("acceptReview", "id", id=S.new_review),
    field("rejectReview", "id", id=S.new_review),
    field("relate", "id", input=S.relation),
    field("relateMany", "id", inputs=[S.relation] * BATCH),
    field("endRelation", "id", id=S.new_relation),
    field("deleteRelation", id=S.new_relation),
    field("declareSource", "name", input={"name": S.unique, "kind": "PERSON"}),
    field("declareIntent", DECLARED, input={"title": S.text, "userId": S.user, "exclusive": True}),
    field("renewIntent", DECLARED, id=S.new_intent),
    field("endIntent", "id", id=S.new_intent),
    field("syncKnowledge", "created", entries=[{"slug": S.unique, "content": S.text}]),
    field("writePage", "id", folder=FOLDER, key=S.unique, content=S.text),
    field("importPages", "created", folder=S.unique, files=[{"name": "one.md", "text": S.text}]),
    field("deletePage", folder=FOLDER, key=S.new_page),
    field("writeMemory", folder=FOLDER, key=S.unique, content=S.text),
    field("addLine", "id", text="Their pets", about="PERSON", agent=S.unique),
    field("rewordLine", "id", id=S.new_line, text="Their plants"),
    field("removeLine", id=S.new_line),
    field("countLine", "answers { name count }", id=S.line, question=S.text),
    field("moveNote", "answers { count }", id=S.sorted_note, lineId=S.sorted_line, answer="Other"),
    field("stopCountingLine", "id", id=S.new_counted_line),
    field("setMemoryEnabled", "name", enabled=False, agent=S.unique),
    field("startConversation", "reread { content }", input={"agent": NOTEBOOK, "contactKey": S.phone}),
    field("addTurns", "id", conversationId=S.new_conversation, turns=TURNS),
    field("endConversation", "id", id=S.new_conversation),
    field("addConversation", "id", input={"agent": UNLINED, "contactKey": S.phone}, turns=TURNS),
    field("identifyConversation", "reread { content }", id=S.new_conversation, contactKey=S.phone),
    field("setConversationAudience", "id", id=S.conversation, audience=S.unique),
    field("retryNoticing", "id", id=S.new_failed_conversation),
    field("addNote", "id", input=PERSONS_NOTE),
    field("addNotes", "id", inputs=[PERSONS_NOTE] * BATCH),
    field("correctNote", "id", id=S.note, content=S.text),
    field("confirmNote", "id", id=S.new_note),
    field("deleteNote", id=S.new_note),
    field("forgetContact", ERASED, contactKey=S.new_contact, agent=NOTEBOOK),
    field("wipeContact", ERASED, contactKey=S.new_contact),
    field("eraseEntity", ERASED, id=S.new_entity),
    field("erasePerson", ERASED, contactKey=S.new_contact),
    field("createKey", "secret", input={"name": "passing"}),
    field("setKeyExpiry", "id", id=S.new_key, expiresAt="2100-01-01T00:00:00Z"),
    field("revokeKey", "id", id=S.new_key),
    field("configureOrganization", "id", settings={"region": "US"}),
]

ON_THE_LARGE_ENTITY = [
    field("recall", ENTRIES, entityId=S.large_entity),
    field("recall", "totalCount", entityId=S.large_entity, first=0).named("count"),
    field("recall", ENTRIES, entityId=S.large_entity, filter={"types": ["DECISION"]}).named("by type"),
    field("recall", ENTRIES, entityId=S.large_entity, asOf="2100-01-01T00:00:00Z").named("as of a time"),
    field("search", HITS, query=S.text, limit=10, filter={"entityId": S.large_entity}),
    field("briefing", "text", entityId=S.large_entity),
    field("briefing", "text", entityId=S.large_entity, question=S.text).named("with a question"),
    field("experts", EXPERTS, entityId=S.large_entity),
    field("intents", "entry { id }", entityId=S.large_entity),
    field("declareIntent", DECLARED, input={"title": S.text, "entityIds": [S.large_entity], "exclusive": True}),
    field("memorize", WRITTEN, input={"content": S.text, "entityIds": [S.large_entity]}),
    field("exportPerson", entityId=S.large_entity),
    field("eraseEntity", ERASED, id=S.large_entity, dryRun=True).named("dry run"),
    field("mergeEntities", "id", keepId=S.large_entity, absorbId=S.new_entity).named("keeping it"),
    field("undoMerge", "id", id=lambda s: s.large_merge(absorbed=False)).named("that kept it"),
    field("mergeEntities", "id", keepId=S.new_entity, absorbId=S.large_entity).named("absorbing it"),
    field("undoMerge", "id", id=lambda s: s.large_merge(absorbed=True)).named("that absorbed it"),
]
