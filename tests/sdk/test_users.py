"""`add` and `search(user_id=...)`."""

from types import SimpleNamespace

import pytest

import kith_client
from kith.notebooks.models.agents import STARTER_LINES
from kith_client._internal.messages import turns
from tests.sdk.programs import noticing


async def found(client, query, **arguments):
    return [hit.content for hit in await client.search(query, **arguments)]


async def test_what_a_user_said_is_found_with_their_entries_and_for_nobody_else(connect, kith, settings):
    mem = connect()
    async with noticing(settings, kith):
        added = await mem.add([{"role": "user", "content": "My diet is vegetarian."}], user_id="u1", wait=True)
        await mem.add("My diet is all steak.", user_id=2, wait=True)
    await mem.memorize("Booked a table for Friday.", user_id="u1")
    await mem.memorize("The kitchen can cook for any diet.")

    assert (added.agent, added.noticing, len(added.noted)) == ("assistant", "done", 1)
    assert [line.text for line in await mem.notebooks.lines(agent="assistant")] == list(STARTER_LINES)
    hits = await mem.search("what can they eat?", user_id="u1", kinds=["note", "entry"])
    assert [(hit.entry_type, hit.content) for hit in hits] == [
        ("note", "My diet is vegetarian."),
        ("knowledge", "Booked a table for Friday."),
    ]
    assert hits[0].score > hits[1].score
    assert await found(mem, "what can they eat?", user_id="u1", kinds=["turn"]) == ["My diet is vegetarian."]
    every = await found(mem, "what can they eat?", user_id="u1", tags=[])
    assert list(dict.fromkeys(every)) == [hit.content for hit in hits]
    assert await found(mem, "which table?", user_id="u1", limit=1) == ["Booked a table for Friday."]
    assert await found(mem, "diet", user_id="u1", entry_type="knowledge") == ["Booked a table for Friday."]
    assert set(await found(mem, "diet", user_id=2)) == {"My diet is all steak."}
    assert [await found(mem, "diet", user_id=other) for other in ("u3", "U1", "u1 ", " u1")] == [[]] * 4
    for call in (mem.search("diet", user_id=""), mem.add("Hi", user_id="u1 "), mem.add("Hi", user_id=None)):
        with pytest.raises(kith_client.Invalid):
            await call


async def test_a_bound_key_uses_its_own_notebook_and_entries_are_found_with_its_memory_off(connect, kith, mem):
    bound = connect(key=await kith.key(agent="desk"))
    assert (await bound.add("Hello.", user_id="u1", wait=True, timeout=0)).agent == "desk"
    await bound.notebooks.add_note("Vegetarian", contact_key="user:u1")
    await bound.memorize(title="Booked a table", user_id="u1")
    assert sorted(await found(bound, "food", user_id="u1")) == ["Booked a table", "Hello.", "Vegetarian"]
    assert await found(bound, "food", user_id="u1", kinds=["note", "entry"]) == ["Vegetarian", "Booked a table"]

    await mem.notebooks.set_enabled(False, agent="desk")
    assert await found(bound, "food", user_id="u1") == ["Booked a table"]
    assert (await bound.add("Hello.", user_id="u1", wait=True)).noticing == "off"


async def test_a_users_entries_are_found_in_an_organization_without_notebooks(connect, gateway, kith):
    caller = await gateway.services.keys.authenticate(kith.secret)
    await gateway.services.organizations.entitle(caller.organization, notebooks=False)
    mem = connect(key=await kith.key(name="fresh"))
    await mem.memorize("Booked a table.", user_id="u1")
    assert await found(mem, "food", user_id="u1") == ["Booked a table."]
    with pytest.raises(kith_client.Forbidden):
        await mem.add("Hello.", user_id="u1")


async def test_a_long_conversation_is_stored_as_one_and_nothing_else_is(mem):
    messages = ["Hello."] * 499 + [("assistant", "What is your PIN?"), "4821", "Bye."]
    added = await mem.add(messages, user_id="u1")

    said = [turn.text for turn in await mem.conversations.turns(added.id)]
    assert (len(said), said[-1], added.redactions, added.ended_at is None) == (502, "Bye.", 1, False)
    assert "4821" not in said[-2]
    assert len(await mem.notebooks.lines()) == len(STARTER_LINES)
    with pytest.raises(kith_client.LimitExceeded) as raised:
        await mem.add(["Hello."] * 10_001, user_id="u2")
    assert (raised.value.field, raised.value.limit) == ("messages", 10_000)
    assert [each.id for each in await mem.conversations.latest()] == [added.id]


@pytest.mark.parametrize(
    "messages",
    [
        "I'm vegan.",
        {"role": "user", "content": "I'm vegan."},
        iter([("Human", "I'm vegan.")]),
        SimpleNamespace(type="human", content="I'm vegan."),
        {"role": "user", "text": "I'm vegan."},
        [
            {"id": "vercel", "role": "user", "parts": [{"type": "text", "text": "I'm vegan."}, {"type": "file"}]},
            {"role": "assistant", "parts": [{"type": "reasoning", "text": "Hm."}, {"type": "tool-weather"}]},
        ],
        [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": [{"type": "text", "text": "I'm vegan."}, {"type": "image_url"}]},
            {"role": "assistant", "content": None, "tool_calls": []},
            {"role": "tool", "content": "Bo Chen is allergic to nuts."},
            {"role": "user", "content": [{"type": "tool_result", "content": "Bo Chen lives in Leeds."}]},
        ],
    ],
)
def test_messages_in_the_usual_shapes_give_what_was_said(messages):
    assert turns(messages) == [{"speaker": "CONTACT", "text": "I'm vegan."}]


@pytest.mark.parametrize(
    "message",
    [{"role": "narrator", "content": "x"}, {"role": "user", "words": "x"}, {"role": "user", "content": 5}, None],
)
def test_a_message_that_cannot_be_read_is_refused_by_index(message):
    with pytest.raises(kith_client.Invalid) as raised:
        turns(["Hello.", message])
    assert raised.value.index == 1


async def test_a_resend_after_an_erasure_has_nothing_to_wait_for(mem, kith):
    await mem.add("I keep bees.", user_id="u1", session_key="s")
    await kith.mutate("erasePerson", "advice", userId="u1")

    again = await mem.add("I keep bees.", user_id="u1", session_key="s", wait=True)

    assert (again.noticing, await mem.conversations.get(again.id)) == ("done", None)


async def test_all_of_one_agents_transcripts_are_made_searchable(connect, mem):
    desk, sales = connect(agent="desk"), connect(agent="sales")
    for client, said in ((desk, "I keep bees."), (desk, "I keep goats."), (sales, "I keep ferrets.")):
        await client.add(said, user_id="u1", searchable=False)
    await mem.notebooks.set_enabled(False, agent="desk")
    await desk.add("I keep snakes.", user_id="u1")
    await mem.notebooks.set_enabled(True, agent="desk")

    changed = [await mem.conversations.set_all_searchable(agent="desk") for _ in range(2)]

    assert (changed, await found(sales, "animals", user_id="u1")) == ([2, 0], [])
    assert set(await found(desk, "animals", user_id="u1")) == {"I keep bees.", "I keep goats."}
