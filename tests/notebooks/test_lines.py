import asyncio

import pytest

from harness.client import Client, refusal
from harness.notebooks import ANN, Notebook


async def test_lines_list_oldest_first_with_the_bounds(kith, desk):
    first, second = await desk.line(" Their allergies "), await desk.line("Complaints", "BUSINESS")
    await kith.mutate("rewordLine", "id", id=first, text="Their diet")
    await kith.mutate("rewordLine", "id", id=second, about="PERSON")

    selection = "memoryEnabled lines { text about noteCount } bounds { lines lineLength reread rememberAlways }"
    assert await kith.query("agent", selection, name="desk") == {
        "memoryEnabled": True,
        "lines": [{"text": text, "about": "PERSON", "noteCount": 0} for text in ("Their diet", "Complaints")],
        "bounds": {"lines": 20, "lineLength": 300, "reread": 20, "rememberAlways": 5},
    }
    assert await kith.mutate("removeLine", id=first) == first
    assert (await refusal(kith.mutate("removeLine", id=first))).code == "NOT_FOUND"


async def test_the_bounds_hold_under_concurrent_calls_on_two_gateways(kith, desk, second_gateway):
    desks = [desk, Notebook(Client(second_gateway.http, kith.secret))]
    notes = [await desk.note(f"Rule {n}") for n in range(9)]

    lines = await asyncio.gather(*(desks[n % 2].line(f"Line {n}") for n in range(26)), return_exceptions=True)
    marks = [
        desks[n % 2].kith.mutate("correctNote", "id", id=note, rememberAlways=True) for n, note in enumerate(notes)
    ]
    marked = await asyncio.gather(*marks, return_exceptions=True)

    refused = [each.extensions for each in (*lines, *marked) if isinstance(each, Exception)]
    assert [(each["code"], each["bound"], each["limit"]) for each in refused] == [
        *[("LIMIT_EXCEEDED", "lines", 20)] * 6,
        *[("LIMIT_EXCEEDED", "rememberAlways", 5)] * 4,
    ]
    assert len((await kith.query("agent", "lines { id }", name="desk"))["lines"]) == 20


async def test_an_agent_never_has_a_line_twice(kith, desk):
    first, other = await desk.line("Their allergies"), await desk.line("Their diet")

    assert set(await asyncio.gather(desk.line("their  ALLERGIES."), desk.line("Their allergies"))) == {first}
    assert (await refusal(kith.mutate("rewordLine", "id", id=other, text="Their allergies?"))).code == "CONFLICT"
    assert await kith.mutate("rewordLine", "text", id=first, text="their allergies") == {"text": "their allergies"}
    assert await Notebook(kith, "other").line("Their allergies") != first


async def test_a_line_must_have_words_and_not_too_many(desk):
    assert (await refusal(desk.line("  "))).code == "INVALID"
    assert (await refusal(desk.line("x" * 301))).extensions["bound"] == "lineLength"
    assert await desk.line("x" * 300)


async def test_a_call_that_needs_one_notebook_must_name_it(kith):
    assert (await refusal(kith.query("agent", "name"))).extensions == {"code": "INVALID", "field": "agent"}
    assert await kith.query("agent", "name", name="nobody") is None
    assert await Client(kith.http, kith.secret, {"X-Kith-Agent": "new"}).query("agent", "name") == {"name": "new"}


async def test_a_bound_key_reaches_only_its_own_notebook(kith, desk):
    line, note, conversation = await desk.line("Secret line"), await desk.note("Secret", ANN), await desk.start()
    await kith.memorize("Entry", author="desk")
    other = await kith.key(agent="other", permissions=["READ", "WRITE", "MANAGE"])

    assert await other.query("note", "id", id=note) is None
    assert await other.query("conversation", "id", id=conversation) is None
    assert (
        await other.query("notes", "totalCount")
        == await other.query("conversations", "totalCount")
        == {"totalCount": 0}
    )
    assert await other.query("agents", "name") == [{"name": "other"}]
    assert await other.query("entries", "nodes { author { lines { id } } }") == {"nodes": [{"author": {"lines": []}}]}
    named = Notebook(other)
    for call in (named.listed(), named.sheets(), named.recall("x"), named.note("x"), named.start(), named.line("x")):
        assert (await refusal(call)).code == "FORBIDDEN"
    for call in (other.mutate("removeLine", id=line), other.mutate("deleteNote", id=note), named.end(conversation)):
        assert (await refusal(call)).code == "NOT_FOUND"


@pytest.mark.parametrize("name", ["architect", "analyst"])
async def test_platform_agents_exist_and_cannot_be_changed(kith, name):
    assert await kith.query("agent", "memoryEnabled platform", name=name) == {"memoryEnabled": True, "platform": True}
    assert (await refusal(Notebook(kith, name).line("x"))).code == "FORBIDDEN"
    assert (await refusal(kith.mutate("setMemoryEnabled", "name", agent=name, enabled=False))).code == "FORBIDDEN"


async def test_while_memory_is_off_nothing_is_reread_or_added_and_notes_survive(kith, desk):
    note = await desk.note("Has a cat", ANN)
    await desk.line("Pets")
    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=False)
    conversation = await desk.start()

    assert await desk.reread() == await desk.recall("cat", ANN) == []
    assert (await refusal(desk.note("x", ANN))).code == "CONFLICT"
    await kith.mutate("correctNote", "id", id=note, content="Has two cats")
    assert await desk.listed() == ["Has two cats"]
    assert await kith.query("agent", "memoryEnabled lines { text }", name="desk") == {
        "memoryEnabled": False,
        "lines": [{"text": "Pets"}],
    }

    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=True)
    assert await desk.reread() == ["Has two cats"]
    assert (await refusal(desk.note("x", ANN, conversationId=conversation))).code == "CONFLICT"
    assert (await kith.mutate("endConversation", "noticing", id=conversation))["noticing"] == "OFF"


async def test_without_the_entitlement_notebooks_are_forbidden_but_forgetting_works(kith, desk, gateway):
    notes = [await desk.note("Has a cat", key) for key in (ANN, "a@b.test", "c@d.test")]
    caller = await gateway.services.keys.authenticate(kith.secret)
    await gateway.services.organizations.entitle(caller.organization, notebooks=False)

    for call in (desk.listed(), desk.sheets(), desk.recall("x"), desk.note("x"), desk.start(), desk.line("x")):
        assert (await refusal(call)).code == "FORBIDDEN"
    assert await kith.query("agent", "memoryEnabled", name="analyst") == {"memoryEnabled": False}
    assert await kith.mutate("deleteNote", id=notes[0]) == notes[0]
    assert await kith.mutate("forgetContact", "notesDeleted", agent="desk", contactKey="a@b.test") == {
        "notesDeleted": 1
    }
    assert await kith.mutate("wipeContact", "notesDeleted", contactKey="c@d.test") == {"notesDeleted": 1}
