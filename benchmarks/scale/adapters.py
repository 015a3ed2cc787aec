"""A call for every MCP tool, REST route and command that talks to a server, and for the SDK's main verbs."""

import json

from benchmarks.scale.calls import command, method, route, tool
from benchmarks.scale.scene import BATCH, UNLINED
from benchmarks.scale.scene import Scene as S
from harness.synthetic.contents import NOTEBOOK

TURNS = [{"speaker": "contact", "text": S.text}] * 4
RECORD = {"source_name": "web", "external_id": S.unique, "data": S.fields}
RELATION = {"subject": S.entity, "type": "knows", "object": S.new_entity}
KNOWLEDGE = [{"slug": S.unique, "content": S.text}]
PERSONS_NOTE = {"agent": NOTEBOOK, "scope": "per_contact", "contact_key": S.phone, "content": S.text}
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "scale", "version": "1"}}

TOOLS = [
    tool("remember", fact=S.text),
    tool("search", query=S.text),
    tool("brief", user_id=S.user),
    tool("forget", kind="entry", id=S.new_entry),
    tool("forget_user", user_id=S.unique),
    tool("memorize", entry_type="decision", title=S.text),
    tool("recall", entity_id=S.entity),
    tool("search_memory", q=S.text, limit=10),
    tool("resolve_with_memory", **RECORD),
    tool("sync_knowledge", entries=KNOWLEDGE),
    tool("set_entry_status", id=S.new_entry, status="resolved"),
    tool("ck_memory_record", memory=S.text),
    tool("ck_memory_search", query=S.text),
    tool("write_memory", key=S.unique, content=S.text),
    tool("read_memory", key="page-0"),
    tool("list_memories"),
    tool("grep_memory", pattern=S.unique),
    tool("briefing", contact_key=S.phone, agent=NOTEBOOK),
    tool("declare_intent", title=S.text, user_id=S.user),
    tool("renew_intent", intent_id=S.new_intent),
    tool("end_intent", intent_id=S.new_intent),
    tool("list_intents", user_id=S.user),
    tool("find_experts", topic=S.text),
    tool("track_record", agent="sales"),
    tool("relate", **RELATION),
    tool("list_relations", of=S.entity),
    tool("end_relation", id=S.new_relation),
    tool("start_conversation", agent=NOTEBOOK, contact_key=S.phone),
    tool("add_turns", conversation_id=S.new_conversation, turns=TURNS),
    tool("end_conversation", conversation_id=S.new_conversation),
    tool("add_conversation", agent=UNLINED, contact_key=S.phone, turns=TURNS),
    tool("identify_conversation", conversation_id=S.new_conversation, contact_key=S.phone),
    tool("get_conversation", conversation_id=S.conversation),
    tool("list_conversations"),
    tool("set_conversation_audience", conversation_id=S.conversation, audience=S.unique),
    tool("retry_noticing", conversation_id=S.new_failed_conversation),
    tool("add_note", **PERSONS_NOTE),
    tool("add_notes", notes=[PERSONS_NOTE] * BATCH),
    tool("recall_notes", agent=NOTEBOOK, scope="per_contact", contact_key=S.phone, query=S.text),
    tool("list_notes"),
    tool("get_note", note_id=S.note),
    tool("correct_note", note_id=S.note, content=S.text),
    tool("confirm_note", note_id=S.new_note),
    tool("list_sheets", agent=NOTEBOOK),
    tool("get_sheet", agent=NOTEBOOK, contact_key=S.phone),
    tool("list_agents"),
    tool("list_lines", agent=NOTEBOOK),
    tool("add_line", text="Their pets", about="person", agent=S.unique),
    tool("reword_line", line_id=S.new_line, text="Their plants"),
    tool("remove_line", line_id=S.new_line),
    tool("count_line", line_id=S.line, question=S.text),
    tool("move_note", note_id=S.sorted_note, line_id=S.sorted_line, answer="Other"),
    tool("stop_counting_line", line_id=S.new_counted_line),
    tool("set_memory_enabled", enabled=False, agent=S.unique),
    tool("delete_note", note_id=S.new_note),
    tool("forget_contact", agent=NOTEBOOK, contact_key=S.new_contact),
    tool("wipe_contact", contact_key=S.new_contact),
    tool("set_retention", transcript_days=None),
]

ROUTES = [
    route("POST", "/v1/memory", content=S.text),
    route("GET", "/v1/memory/by-entity/{id}", id=S.entity),
    route("GET", "/v1/memory/search", q=S.text, limit=10),
    route("POST", "/v1/memory/sync", entries=KNOWLEDGE),
    route("PUT", "/v1/memory/{id}", id=S.new_entry, status="resolved"),
    route("POST", "/v1/resolve", **RECORD),
    route("POST", "/v1/relations", **RELATION),
    route("GET", "/v1/relations", of=S.entity),
    route("PUT", "/v1/relations/{id}/end", id=S.new_relation),
]

METHODS = [method("memorize", S.text), method("search", S.text, limit=10), method("recall", entity_id=S.entity)]

COMMANDS = [
    command("memorize", S.text),
    command("search", "--", S.text),
    command("recall", S.entity),
    command("sheet", S.phone, "--agent", NOTEBOOK),
    command("forget", S.new_contact, "--yes"),
    command("import records", S.new_table, "--source", "file"),
    command("sync", S.new_markdown),
    command("pages import", S.new_markdown),
    command("pages export", S.new_folder),
    command("mcp", stdin=json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}) + "\n"),
]
