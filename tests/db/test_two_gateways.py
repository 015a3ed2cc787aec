"""The promises about concurrency, kept by two `kith serve` processes, one of which routes as on a cluster."""

import asyncio
from contextlib import AsyncExitStack

import httpx
import pytest
from aiohttp.test_utils import TestServer

from harness.client import Client, Refused
from harness.gateways import Served, store_variables
from harness.notebooks import Notebook, contents
from tests.support.chat import ChatEndpoint
from tests.support.streams import events

pytestmark = pytest.mark.usefixtures("whole_store")


@pytest.fixture(scope="module")
async def processes(settings, gateway, tmp_path_factory):
    async with AsyncExitStack() as stack:
        chat = await stack.enter_async_context(TestServer(ChatEndpoint().application))
        shared = store_variables(settings) | {
            "KITH_NOTICING_URL": str(chat.make_url("/v1")),
            "KITH_NOTICING_MODEL": "any",
            "KITH_NEO4J_SILENCE_SECONDS": "60",
        }
        logs, started = tmp_path_factory.mktemp("gateways"), []
        for scheme in ("bolt", "neo4j"):
            uri = f"{scheme}://{settings.neo4j_uri.partition('://')[2]}"
            started.append(Served(logs / scheme, **shared | {"KITH_NEO4J_URI": uri}))
            stack.push_async_callback(asyncio.to_thread, started[-1].__exit__)
        for each in started:
            await asyncio.to_thread(each.__enter__)
        yield [await stack.enter_async_context(httpx.AsyncClient(base_url=each.url, timeout=120)) for each in started]


@pytest.fixture
def both(processes, kith):
    return [Client(http, kith.secret) for http in processes]


def race(both, count, call):
    return asyncio.gather(*(call(both[n % 2], n) for n in range(count)), return_exceptions=True)


async def test_each_reads_at_once_what_the_other_has_written_or_forgotten(both):
    for n, (writer, reader) in enumerate([both, both[::-1]] * 3):
        await writer.memorize(f"Fact{n}")
        assert f"Fact{n}" in await reader.search(f"Fact{n}")
        note = await Notebook(writer).note("Open late")
        assert await Notebook(reader).listed() == ["Open late"]
        await writer.mutate("deleteNote", id=note)
        assert await Notebook(reader).listed() == []


async def test_racing_upserts_make_one_entry_and_one_entity(both):
    entries = await race(both, 20, lambda kith, n: kith.memorize(f"v{n}", select="id", sourceId="s"))
    entities = await race(both, 20, lambda kith, n: kith.resolve("web", str(n), email="new@acme.test"))

    assert await both[1].query("entries", "nodes { id revisions { totalCount } }") == {
        "nodes": [{"id": entries[0]["id"], "revisions": {"totalCount": 19}}]
    }
    assert entries == entries[:1] * 20
    assert entities == entities[:1] * 20


async def test_a_bound_holds(both):
    lines = await race(both, 26, lambda kith, n: Notebook(kith).line(f"Line {n}"))

    assert [each.code for each in lines if isinstance(each, Refused)] == ["LIMIT_EXCEEDED"] * 6
    assert len((await both[1].query("agent", "lines { id }", name="desk"))["lines"]) == 20


async def test_an_exclusive_intent_has_one_winner(both):
    def declare(kith, n):
        wanted = {"title": f"a{n} calls", "author": f"a{n}", "exclusive": True, "userId": "u1"}
        return kith.mutate("declareIntent", "granted", input=wanted)

    granted = [answer["granted"] for answer in await race(both, 12, declare)]

    assert granted.count(True) == 1
    assert await both[1].titles() == [f"a{granted.index(True)} calls"]


async def test_each_conversation_is_noticed_once(both):
    await Notebook(both[0]).line("Where they live")

    async def talk(kith, n):
        desk = Notebook(kith)
        return await desk.noticed(await desk.end(await desk.start(f"user:{n}", "I live in Leeds.")))

    done = await race(both, 8, talk)

    assert [(each["attempts"], contents(each["noted"])) for each in done] == [(1, ["I live in Leeds."])] * 8
    assert len(await Notebook(both[1]).listed()) == 8


async def test_subscribers_on_both_get_every_write_once_and_in_one_order(both):
    async with events(both[0]) as here, events(both[1]) as there:
        written = await race(both, 30, lambda kith, n: kith.memorize(f"Fact {n}", select="id"))
        seen_here, seen_there = await here.take(30), await there.take(30)

    assert seen_here == seen_there
    assert sorted(change["id"] for change in seen_here) == sorted(entry["id"] for entry in written)
