"""Faults in real processes. A start takes seconds, so one server with two workers goes through them all, in order."""

import asyncio
import json
import random
import signal
import socket
from contextlib import suppress

import aiohttp
import pytest
from aiohttp.test_utils import TestServer

from harness.client import refusal
from harness.crashing import Crashable, is_alive
from harness.durability import WriteHistory
from harness.gateways import QUICK_JAVA
from harness.notebooks import ANN, Notebook, contents
from harness.waiting import until, until_sync
from kith.backup.service import upgrades
from kith.runtime.embedded import jvm
from kith.runtime.storage import joined_database
from kith.settings import Settings
from tests.support.chat import ChatEndpoint
from tests.support.streams import events


async def migrate_alongside(server):
    """As other gateways would, that start on the empty store at the same moment."""
    await until(server.directory.is_announced)
    async with joined_database(Settings(data_dir=server.directory.path)) as database:
        await asyncio.gather(*(upgrades.migrate(database) for _ in range(3)))
        return await database.run("SHOW INDEXES YIELD state RETURN DISTINCT state", {})


@pytest.fixture(scope="module")
async def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    async with TestServer(ChatEndpoint().application) as chat:
        crashable = Crashable(
            folder / "data",
            folder,
            "--workers=2",
            KITH_LIMITS__WAIT_SECONDS="300",
            KITH_NEO4J_JAVA_OPTIONS=QUICK_JAVA,
            KITH_NOTICING_URL=str(chat.make_url("/v1")),
            KITH_NOTICING_MODEL="any",
        )
        crashable.rivals = asyncio.create_task(migrate_alongside(crashable))
        async with crashable:
            yield crashable


async def test_several_may_migrate_a_new_store_at_once_and_one_first_key_is_printed(server):
    assert await server.rivals == ["ONLINE"]
    assert server.served.output.count("KITH_API_KEY=") == server.served.output.count("Kith is ready") == 1


async def test_a_dead_worker_is_replaced_by_one_that_serves(server):
    [worker] = server.workers()
    worker.kill()
    await until(lambda: not is_alive(worker))
    assert (await server.http.get("/readyz")).status_code == 200

    await until(lambda: answered_without_the_first_process(server), pause=0.5)
    assert len(server.workers()) == 1


async def answered_without_the_first_process(server):
    server.served.process.send_signal(signal.SIGSTOP)
    asking = asyncio.create_task(server.http.get("/readyz"))
    answered, _ = await asyncio.wait([asking], timeout=1)
    server.served.process.send_signal(signal.SIGCONT)
    return (await asking).status_code == 200 and answered


async def test_a_hung_neo4j_gives_unavailable_until_it_wakes(server):
    await server.kith.query("changeCursor")
    java = server.neo4j()
    java.suspend()
    try:
        async with asyncio.timeout(30):
            refusals = await asyncio.gather(refusal(server.kith.memorize("Lost")), refusal(server.kith.titles()))
            assert (await server.http.get("/readyz")).status_code == 503
        assert (await server.http.get("/healthz")).status_code == 200
    finally:
        java.resume()

    assert [each.code for each in refusals] == ["UNAVAILABLE"] * 2
    await server.readiness(200)
    assert server.neo4j() == java


async def test_killing_either_process_under_writers_loses_nothing_and_service_resumes_unaided(server):
    kith, history, chance = server.kith, WriteHistory(server, seed=0), random.Random(0)
    async with history.writing():
        await history.progress()
        java, [worker] = server.neo4j(), server.workers()
        await history.kill("gateway", chance)
        assert (server.neo4j(), is_alive(worker)) == (java, False)
        await history.progress()

        cursor, old_port = await kith.query("changeCursor"), server.directory.last_ports().bolt
        killing = asyncio.create_task(history.kill("Neo4j", chance))
        with await asyncio.to_thread(until_sync, lambda: take(old_port), pause=0.002):
            # This client sends nothing twice, so these are answered only by being held.
            held, _, _ = await asyncio.gather(kith.memorize("Held"), kith.titles(), killing)
            assert await kith.query("entry", "title", id=held["id"]) == {"title": "Held"}
            await history.progress()
            assert server.directory.last_ports().bolt != old_port

    assert await history.verify() == []
    desk = Notebook(kith, "other")
    await desk.line("Where they live")
    noticed = await desk.noticed(await desk.end(await desk.start(ANN, "I live in Leeds.")))
    assert contents(noticed["noted"]) == ["I live in Leeds."]
    async with events(kith, agent="other", after=cursor) as changes:
        assert (await changes.next())["id"] == noticed["noted"][0]["id"]


def take(port):
    """Hold a port if it is free, as any other program might."""
    with suppress(OSError):
        return socket.create_server(("127.0.0.1", port))


def refuses(url):
    with socket.socket() as probe:
        return probe.connect_ex((url.host, url.port)) != 0


async def test_a_signal_lets_requests_finish_before_the_workers_and_neo4j_stop(server):
    signalled, workers = asyncio.Event(), server.workers()
    sending = asyncio.Barrier(7)

    async def slow_body(n):
        body = json.dumps({"query": f'mutation {{ memorize(input: {{content: "Last words {n}"}}) {{ created }} }}'})
        yield body[:10].encode()
        await sending.wait()
        await signalled.wait()
        yield body[10:].encode()

    async def post(n):
        # The body is asked for once a gateway has taken up the request and answered 100 Continue.
        sent = {"data": slow_body(n), "headers": server.kith.headers, "expect100": True}
        async with aiohttp.request("POST", f"{server.served.url}/graphql", **sent) as response:
            return await response.json()

    answers = asyncio.gather(*map(post, range(6)))
    await sending.wait()
    server.served.process.terminate()
    await until(lambda: refuses(server.http.base_url))
    signalled.set()

    assert await answers == [{"data": {"memorize": {"created": True}}}] * 6
    assert await asyncio.to_thread(server.served.process.wait, 120) == 0
    assert not any(map(is_alive, workers))
    assert jvm.running_in(server.directory.home) == []
    assert server.directory.console_log.read_text().endswith("Stopped.\n")
