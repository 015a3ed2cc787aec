import asyncio
from datetime import UTC, date, datetime

import pytest

import kith_client

BO = {"email": "bo@acme.test"}


async def test_a_blocking_client_set_up_by_the_environment_memorizes_recalls_and_searches(gateway, kith, monkeypatch):
    monkeypatch.setenv("KITH_URL", f"{gateway.url}/graphql/")
    monkeypatch.setenv("KITH_API_KEY", f"{kith.secret}\n")

    def use():
        with kith_client.get_memory(agent_name="Zoë 100%") as mem:
            entry = mem.memorize("Has 500 staff.", title="Enterprise lead", entry_type="decision", entity_fields=BO)
            assert entry.author == "Zoë 100%"
            assert mem.recall(entity_id=entry.entity_ids[0]) == mem.recall(entity_fields=BO) == [entry]
            [hit] = mem.search("enterprise lead", limit=10)
            assert (hit.entry_type, hit.title, hit.content) == ("decision", "Enterprise lead", "Has 500 staff.")
            resolved = mem.resolve("crm", "1", {"Email": "Bo@Acme.test", "born": date(1990, 1, 2)})
            assert (resolved.entity_id, resolved.is_new, resolved.entries) == (entry.entity_ids[0], False, [entry])

    await asyncio.to_thread(use)


async def test_every_field_of_an_entry_comes_back_as_it_was_given(mem):
    given = {
        "title": "Use keyset paging",
        "entry_type": "finding",
        "summary": "Offsets drift",
        "tags": ["api", "paging"],
        "metadata": {"snake_case": {"type": "lower", "big": 2**70}, "list": [None, 1.5]},
        "source_names": ["wiki"],
        "source_id": "adr-7",
        "source_type": "review",
        "session_id": "s1",
        "task_id": "t1",
        "project": "shop",
        "occurred_at": datetime(2024, 5, 6, 7, 8, tzinfo=UTC),
    }
    entry = await mem.memorize("Rows move.", **given)
    assert {name: getattr(entry, name) for name in given} == given
    assert await mem.entries.get(entry.id) == entry
    assert await mem.entries.get("mem_nothing") is None

    changed = await mem.entries.update(entry.id, summary=None, content="Rows move between pages.")
    assert (changed.summary, changed.tags, changed.content) == (None, given["tags"], "Rows move between pages.")
    assert (await mem.entries.set_status(entry.id, "archived")).status == "archived"
    assert await mem.entries.latest() == []
    assert [each.id for each in await mem.entries.latest(status=["archived"], entry_type="finding")] == [entry.id]
    assert (await mem.entries.purge(entry.id)).content is None


async def test_recall_reads_past_the_first_page(mem):
    await mem.entries.memorize_many([{"title": f"Fact {n}", "user_id": "u1"} for n in range(120)])
    everything = await mem.recall(user_id="u1")
    assert len({entry.title for entry in everything}) == len(everything) == 120
    assert await mem.recall(user_id="u1", limit=105) == everything[:105]
    assert await mem.recall(user_id="u1", limit=0) == []


async def test_a_refusal_is_the_exception_of_its_code_and_names_the_argument(mem, kith, connect, gateway):
    reader = connect(key=await kith.key(permissions=["READ"]))
    unknown = kith_client.AsyncKith(url=gateway.url, api_key="kith_nothing")
    for call, kind, details in [
        (unknown.search("x"), kith_client.Unauthenticated, {}),
        (reader.memorize("x"), kith_client.Forbidden, {}),
        (mem.memorize("x", entity_ids=["ent_nothing"]), kith_client.NotFound, {"field": "entity_ids"}),
        (mem.memorize("x", entry_type="rumour"), kith_client.Invalid, {"field": "entry_type"}),
        (mem.memorize("x", titel="misspelt"), kith_client.Invalid, {}),
        (mem.search("x", userid="misspelt"), kith_client.Invalid, {}),
        (mem.memorize("x", metadata={"n": float("nan")}), kith_client.Invalid, {}),
        (mem.memorize("\ud800"), kith_client.Invalid, {}),
        (mem.entries.memorize_many([{"title": "x"}, {}]), kith_client.Invalid, {"index": 1}),
        (mem.search("x", limit=101), kith_client.LimitExceeded, {"bound": "page", "limit": 100}),
    ]:
        with pytest.raises(kind) as raised:
            await call
        assert {name: getattr(raised.value, name) for name in details} == details
    await unknown.aclose()
    assert await mem.entries.latest() == []


async def test_a_key_that_can_only_write_is_not_refused_after_its_write_happened(kith, connect):
    writer = connect(key=await kith.key(permissions=["WRITE"]))
    await writer.memorize("Has 500 staff.", entity_fields=BO)
    assert (await writer.resolve("crm", "1", BO)).entries == []
    assert (await writer.add("I'm vegetarian.", user_id="u1")).noticing == "pending"
