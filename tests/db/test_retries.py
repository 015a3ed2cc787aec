import asyncio

from harness.client import Client, refusal
from harness.notebooks import ANN, Notebook


def keyed(kith, key, http=None):
    return Client(http or kith.http, kith.secret, {"Idempotency-Key": key})


async def test_a_write_that_is_sent_again_with_its_key_is_stored_once(kith, second_gateway):
    tries = [keyed(kith, "k1", http) for http in (kith.http, second_gateway.http)] * 3
    batch = [{"content": "Twice on purpose"}] * 2

    answers = await asyncio.gather(
        *(each.mutate("memorizeMany", "created entry { id }", inputs=batch) for each in tries)
    )

    assert answers == [answers[0]] * 6
    assert await kith.titles() == ["Twice on purpose"] * 2
    await keyed(kith, "k2").memorize_many(batch)
    await keyed(kith, "k1").memorize("Another request")
    assert len(await kith.titles()) == 5


async def test_a_retry_reads_the_outcome_that_the_first_release_kept(kith, gateway):
    again = keyed(kith, "k")
    record = {"sourceName": "crm", "externalId": "1", "data": {"phone": ANN}}
    for field, shown, arguments, released in [
        ("memorize", "created changed entry { id }", {"input": {"content": "Once"}}, "{entry[id]} True True 0"),
        ("resolve", "recordId confidence isNew change", {"input": record}, "{recordId} 1.0 True created 0"),
        ("importPages", "created updated unchanged", {"files": [{"name": "a.md", "text": "One"}]}, "[1, 0, 0]"),
    ]:
        first = await again.mutate(field, shown, **arguments)
        rewritten = await gateway.cypher(
            "MATCH (r:Receipt {org: $org}) WHERE r.outcome STARTS WITH '{' SET r.outcome = $released RETURN r.id",
            org=kith.org,
            released=released.format(**first),
        )

        assert len(rewritten) == 1
        assert await again.mutate(field, shown, **arguments) == first
    assert await kith.titles() == ["Once"]


async def test_a_late_retry_does_not_undo_a_later_update(kith):
    await keyed(kith, "k").memorize("First", sourceId="s")
    await kith.memorize("Second", sourceId="s")

    await keyed(kith, "k").memorize("First", sourceId="s")

    assert await kith.titles() == ["Second"]


async def test_notebook_writes_happen_once_too(kith):
    desk = Notebook(keyed(kith, "k"))

    async def everything():
        conversation = await desk.start(ANN, "Hello")
        return await desk.line("Pets"), conversation, await desk.note("Has a cat", ANN)

    first = await everything()

    assert await everything() == first
    assert await kith.query("conversations", "nodes { turns { totalCount } }") == {
        "nodes": [{"turns": {"totalCount": 1}}]
    }
    assert [await desk.kith.mutate("wipeContact", "notesDeleted", contactKey=ANN) for _ in range(2)] == [
        {"notesDeleted": 1}
    ] * 2
    assert (await refusal(desk.note("Has a cat", ANN))).code == "NOT_FOUND", "a retry never brings a note back"


async def test_a_late_retry_of_any_setting_leaves_the_later_one_and_shows_it(kith):
    desk = Notebook(kith)
    entry, line = (await kith.memorize("A fact"))["id"], await desk.line("Pets")
    note, conversation = await desk.note("Has a cat", ANN), await desk.start()
    key = (await kith.mutate("createKey", "key { id }", input={}))["key"]["id"]

    for field, shown, fixed, name, early, late in [
        ("setEntryStatus", "status", {"id": entry}, "status", "RESOLVED", "ARCHIVED"),
        ("writePage", "content", {"key": "a"}, "content", "One", "Two"),
        ("correctNote", "content", {"id": note}, "content", "Has a dog", "Has a fish"),
        ("rewordLine", "text", {"id": line}, "text", "Cats", "Dogs"),
        ("countLine", "question", {"id": line}, "question", "Which?", "Whose?"),
        ("setConversationAudience", "audience", {"id": conversation}, "audience", None, "nurses"),
        ("setMemoryEnabled", "memoryEnabled", {"agent": "desk"}, "enabled", True, False),
        ("declareSource", "kind", {}, "input", *({"name": "crm", "kind": k} for k in ("PERSON", "ORGANIZATION"))),
        ("setKeyExpiry", "expiresAt", {"id": key}, "expiresAt", None, "2100-01-01T00:00:00Z"),
        ("configureOrganization", "region", {}, "settings", {"region": "GB"}, {"region": "FR"}),
    ]:
        first = await keyed(kith, "k").mutate(field, shown, **fixed, **{name: early})
        later = await kith.mutate(field, shown, **fixed, **{name: late})
        assert await keyed(kith, "k").mutate(field, shown, **fixed, **{name: early}) == later != first, field


async def test_a_retry_is_told_what_its_first_try_did_and_brings_nothing_back(kith):
    again = keyed(kith, "k")
    files = {"files": [{"name": "a.md", "text": "One"}], "onlyIfEmpty": True}
    intent = {"title": "Calling", "userId": "u1"}
    intent = (await kith.mutate("declareIntent", "intent { entry { id } }", input=intent))["intent"]["entry"]["id"]
    for field, shown, arguments in [
        ("importPages", "created skipped", files),
        ("renewIntent", "intent { entry { lapsesAt } }", {"id": intent}),
    ]:
        assert await again.mutate(field, shown, **arguments) == await again.mutate(field, shown, **arguments)

    await again.mutate("writePage", "id", key="b", content="Two")
    await kith.mutate("deletePage", key="b")
    await kith.mutate("eraseEntity", "dryRun", id=await again.resolve("crm", "1", phone=ANN))
    for retry in (again.mutate("writePage", "id", key="b", content="Two"), again.resolve("crm", "1", phone=ANN)):
        assert (await refusal(retry)).code == "NOT_FOUND"

    made = (await again.mutate("createKey", "key { id }", input={}))["key"]["id"]
    assert made in (await refusal(again.key())).message
