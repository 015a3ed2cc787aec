import asyncio

from tests.client import Client, refusal
from tests.notebooks import ANN, Notebook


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
