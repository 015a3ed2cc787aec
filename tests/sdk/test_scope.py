import inspect

import pytest

import kith_client

UNSET = {
    "search": (lambda mem: mem.search("x", user_id=None), "user_id"),
    "an entity's users": (lambda mem: mem.search("x", entity_id="ent_1", user_id=None), "user_id"),
    "project": (lambda mem: mem.search("x", project=None), "project"),
    "recall": (lambda mem: mem.recall(user_id="u", session_id=None), "session_id"),
    "latest": (lambda mem: mem.entries.latest(entity_id=None), "entity_id"),
    "briefing": (lambda mem: mem.briefing("x", user_id=None), "user_id"),
    "experts": (lambda mem: mem.coordination.experts("x", project=None), "project"),
    "track record": (lambda mem: mem.coordination.track_record(project=None), "project"),
    "memorize": (lambda mem: mem.memorize("x", user_id=None), "user_id"),
    "batch": (lambda mem: mem.entries.memorize_many([{"content": "x", "entity_fields": None}]), "entity_fields"),
    "records": (lambda mem: mem.identity.resolve_many([{"user_id": None}]), "user_id"),
    "sync": (lambda mem: mem.coordination.sync_knowledge([], user_id=None), "user_id"),
    "add": (lambda mem: mem.add("x", user_id="u", audience=None), "audience"),
    "by position": (lambda mem: mem.conversations.start(None), "contact_key"),
    "audience": (lambda mem: mem.conversations.start("user:u", audience=None), "audience"),
    "conversations": (lambda mem: mem.conversations.latest(session_key=None), "session_key"),
    "notes": (lambda mem: mem.notebooks.notes(agent=None), "agent"),
    "a person's note": (lambda mem: mem.notebooks.add_note("x", contact_key=None), "contact_key"),
    "a working note": (lambda mem: mem.notebooks.add_note("x", session_key=None), "session_key"),
    "wipe": (lambda mem: mem.people.wipe("user:u", agent=None), "agent"),
}


@pytest.mark.parametrize("make", [kith_client.get_memory, kith_client.get_async_memory])
async def test_none_for_whose_memories_are_meant_is_refused(gateway, kith, make):
    mem = make("desk", url=gateway.url, api_key=kith.secret)

    for case, (call, field) in UNSET.items():
        with pytest.raises(kith_client.Invalid, match="is None") as refused:
            if inspect.isawaitable(result := call(mem)):
                await result
        assert refused.value.field == field, case


async def test_leaving_the_user_out_searches_all_and_none_is_fine_where_it_widens_nothing(gateway, kith):
    async with kith_client.get_async_memory(url=gateway.url, api_key=kith.secret) as mem:
        await mem.memorize("Likes tea.", user_id="ann", entity_ids=None, project=None)
        bo = await mem.memorize("Likes coffee.", user_id="bo")

        assert len(await mem.search("likes", entry_type=None)) == 2
        assert [hit.id for hit in await mem.search("likes", user_id="bo", entity_id=None)] == [bo.id]
        assert (await mem.entries.update(bo.id, user_id=None)).entity_ids == []
