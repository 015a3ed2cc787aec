"""What the tools do. Every result here is also checked against its tool's output schema."""

import jsonschema
import pytest

from harness.client import refusal
from kith.api.mcp.catalog import listing
from tests.api import clients
from tests.api.clients import titles

ANN = "+15550101234"


async def tool(client, name, /, *path, **arguments):
    result = await clients.tool(client, name, *path, **arguments)
    jsonschema.Draft202012Validator(listing(name).output_schema).validate(result)
    return result


@pytest.fixture
async def desk(kith):
    return await kith.key(name="desk", agent="desk", permissions=["READ", "WRITE", "RECORDS", "MANAGE"])


def contents(notes):
    return [note["content"] for note in notes]


async def test_a_coding_record_takes_a_string_or_an_object_and_top_level_arguments_win(kith):
    plain = await tool(kith, "ck_memory_record", memory="We chose Postgres.", session_id="s1", title=None)
    assert plain == {
        "recorded": True,
        "redactions": 0,
        "memory_id": plain["memory_id"],
        "title": "We chose Postgres.",
        "record_type": "decision",
        "session_id": "s1",
        "task_id": None,
    }
    memory = {"body": "The cache leaks.", "title": "Inner", "record_type": "Finding", "tags": ["inner"]}
    await tool(kith, "ck_memory_record", memory=memory, title="Outer", tags="cache, leak,", project_root="/src/app")
    found = await tool(kith, "ck_memory_search", query="cache", record_type="finding")
    assert (found["query"], found["count"]) == ("cache", 1)
    wanted = {"title": "Outer", "body": "The cache leaks.", "tags": ["cache", "leak"], "project": "/src/app"}
    assert found["records"][0].items() >= wanted.items()
    assert (await refusal(tool(kith, "ck_memory_search", query="x", top_k=101))).extensions["field"] == "top_k"
    assert (await refusal(tool(kith, "ck_memory_record", memory={"bdy": "x"}))).extensions["field"] == "bdy"


async def test_the_connections_project_is_only_a_default(kith):
    for title, own in (("default", {}), ("named", {"project": "b"}), ("none", {"project": None})):
        await tool(kith, "memorize", "/mcp?project=a", title=title, **own)
    assert titles(await tool(kith, "search_memory", "/mcp?project=a", q="x")) == ["default"]
    assert len(titles(await tool(kith, "search_memory", "/mcp?project=a", q="x", project=None, limit=None))) == 3


async def test_the_page_tools_answer_in_the_toolkits_strings(kith):
    assert await tool(kith, "write_memory", key="Al@Notes!", content="a\nb") == {"result": "Memory saved: alnotes"}
    assert await tool(kith, "read_memory", key="alnotes") == {"result": "Memory: alnotes\n\na\nb"}
    assert await tool(kith, "list_memories") == {"result": "Stored Memories (1):\n1. alnotes (3 bytes)"}
    assert "Line 2: b" in (await tool(kith, "grep_memory", pattern="b"))["result"]
    assert (await tool(kith, "write_memory", key="!", content="a"))["result"].startswith("Invalid key name")


async def test_agents_coordinate(kith, desk):
    held = (await tool(desk, "declare_intent", title="Calling", user_id="u1", exclusive=True))["intent"]
    second = await tool(kith, "declare_intent", title="Mailing", user_id="u1")
    assert second == {"granted": False, "intent": None, "others": [held]}
    assert (await tool(kith, "list_intents", user_id="u1"))["intents"] == [held]
    assert (await tool(desk, "renew_intent", intent_id=held["id"]))["intent"]["lapses_at"] > held["lapses_at"]
    assert (await tool(desk, "end_intent", intent_id=held["id"]))["status"] == "resolved"

    entry = await tool(desk, "memorize", title="Wants a refund", user_id="u1")
    [expert] = (await tool(kith, "find_experts", topic="refund"))["experts"]
    assert (expert["agent"], expert["evidence"]) == ("desk", [entry])
    assert {"key": "intent", "count": 1} in (await tool(kith, "track_record", agent="desk"))["by_type"]
    assert (await tool(kith, "briefing", user_id="u1"))["cited_ids"] == [entry["id"]]


async def test_lines_and_the_switch(desk):
    line = await tool(desk, "add_line", text="Their pets", about="PERSON")
    assert (await tool(desk, "reword_line", line_id=line["id"], text="Their dogs"))["text"] == "Their dogs"
    counted = await tool(desk, "count_line", line_id=line["id"], question="Which?", answers=["Pug"])
    assert counted["answers"] == [{"name": "Pug", "count": 0, "by_day": []}]
    assert (await tool(desk, "set_notebook_shared", shared=True))["shared"] is True
    switched = await tool(desk, "set_memory_enabled", enabled=False)
    assert switched == {"name": "desk", "memory_enabled": False, "shared": True}
    found = await tool(desk, "list_lines")
    assert (found["lines"], found["bounds"]["lines"]) == ([counted], 20)
    assert (await tool(desk, "list_agents"))["agents"] == [found["agent"]]
    assert (await tool(desk, "stop_counting_line", line_id=line["id"]))["question"] is None
    await tool(desk, "remove_line", line_id=line["id"])
    gone = await refusal(tool(desk, "remove_line", line_id=line["id"]))
    assert gone.extensions == {"code": "NOT_FOUND", "field": "line_id"}


async def test_notes_are_added_found_corrected_and_forgotten(kith, desk):
    await kith.resolve("crm", "1", name="Ann Lee", phone=ANN)
    note = await tool(desk, "add_note", scope="PER_CONTACT", contact_key="(555) 010-1234", content="Has a cat.")
    await tool(desk, "correct_note", note_id=note["id"], content="Has a dog.")
    recalled = await tool(desk, "recall_notes", scope="per_contact", contact_key=ANN, query="pets")
    sheet = await tool(desk, "get_sheet", contact_key=ANN)
    assert contents(recalled["notes"]) == contents(sheet["notes"]) == ["Has a dog."]
    assert sheet["sheet"]["label"] == "Ann Lee"
    assert (await tool(desk, "list_sheets", q="0101"))["sheets"] == [sheet["sheet"]]
    assert (await tool(desk, "forget_contact", contact_key=ANN))["notes_deleted"] == 1
    assert (await tool(desk, "get_note", note_id=note["id"]))["note"] is None
    assert (await tool(desk, "get_sheet", contact_key=ANN))["sheet"] is None

    [hours] = (await tool(desk, "add_notes", notes=[{"scope": "AGENT_GLOBAL", "content": "Open at 9."}]))["notes"]
    assert await tool(desk, "confirm_note", note_id=hours["id"]) == hours
    await tool(desk, "delete_note", note_id=hours["id"])
    assert (await tool(desk, "list_notes"))["notes"] == []
    assert (await tool(kith, "set_retention", transcript_days=30))["transcript_days"] == 30


async def test_a_user_id_stands_for_its_contact_key(desk):
    assert (await tool(desk, "add_note", scope="per_contact", user_id="u1", content="x"))["contact_key"] == "user:u1"
    assert (await refusal(tool(desk, "wipe_contact", user_id="u1", contact_key=ANN))).code == "INVALID"
    assert (await refusal(tool(desk, "wipe_contact"))).extensions == {"code": "INVALID", "field": "contact_key"}
    assert (await tool(desk, "wipe_contact", user_id="u1"))["notes_deleted"] == 1


async def test_a_conversation_is_held_and_read_back(desk):
    await tool(desk, "add_note", scope="per_contact", contact_key=ANN, content="Has a cat.")
    started = await tool(desk, "start_conversation", contact_key="anonymous")
    own = {"conversation_id": started["id"]}
    assert (started["identified"], started["reread"]) == (False, [])
    assert contents((await tool(desk, "identify_conversation", contact_key=ANN, **own))["reread"]) == ["Has a cat."]
    await tool(desk, "add_turns", turns=[{"speaker": "Contact", "text": "Card 4111 1111 1111 1111"}], **own)
    await tool(desk, "add_note", scope="per_session", content="Paying.", **own)
    ended = await tool(desk, "end_conversation", **own)
    read = await tool(desk, "get_conversation", **own)
    assert ([turn["text"] for turn in read["turns"]], contents(read["noted"])) == (["Card [card]"], ["Paying."])
    assert (await tool(desk, "list_conversations"))["conversations"] == [ended]
    assert (await refusal(tool(desk, "retry_noticing", **own))).code == "CONFLICT"
    assert (await tool(desk, "add_conversation", user_id="u1", turns=[]))["ended_at"] is not None


async def test_a_business_note_shows_its_conversation_only_to_that_conversations_readers(kith, desk):
    own = {"conversation_id": (await tool(desk, "start_conversation", contact_key=ANN))["id"]}
    await tool(desk, "add_note", scope="agent_global", content="Open at nine.", **own)
    assert (await tool(desk, "set_conversation_audience", audience="legal", **own))["audience"] == "legal"
    outsider = await kith.key(name="sales", permissions=["READ"], audiences=["sales"])
    for reader, link in ((desk, own["conversation_id"]), (outsider, None)):
        assert [note["conversation_id"] for note in (await tool(reader, "list_notes"))["notes"]] == [link]
    assert (await tool(outsider, "get_conversation", **own))["conversation"] is None
