"""The store under strain: a full disk, heavy commits, dead connections, and routing as on a cluster."""

import asyncio
import logging
import shutil
from contextlib import asynccontextmanager
from unittest.mock import Mock, patch

import pytest

from harness.client import refusal
from harness.notebooks import ANN, Notebook
from harness.waiting import until
from kith.auth.repository import organizations
from kith.core.errors import Unavailable
from kith.db import batching, locking, writer
from kith.db.cluster import Barrier
from kith.runtime.embedded import disk
from kith.runtime.storage import served_database
from kith.search.repository import vectors


def leave_free(monkeypatch, free):
    """Filling a disk takes a file system of one's own, as benchmarks/full_disk.py has."""
    usage = shutil.disk_usage(".")._replace(total=1 << 40, free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


async def test_a_nearly_full_disk_refuses_writes_but_not_reading_or_forgetting(kith, gateway, tmp_path, monkeypatch):
    desk = Notebook(kith)
    await desk.note("Likes tea", ANN)
    entry = await kith.memorize("Before")

    with monkeypatch.context() as patched:
        leave_free(patched, disk.LOW_BYTES - 1)
        patched.setattr(gateway.database, "check_room", disk.Disk(tmp_path).check)
        refused = await refusal(kith.memorize("During"))
        assert await kith.titles() == ["Before"]
        assert await kith.mutate("wipeContact", "notesDeleted", contactKey=ANN) == {"notesDeleted": 1}
        await kith.mutate("purgeEntry", "id", id=entry["id"])

    assert (refused.code, "disk that holds Kith's data is full" in refused.message) == ("UNAVAILABLE", True)
    await kith.memorize("After")
    assert await kith.titles() == ["After"]


def test_the_reserve_is_given_up_only_when_the_disk_is_all_but_full(tmp_path, monkeypatch):
    held = []
    for free in (disk.LOW_BYTES, 10 * disk.LOW_BYTES, disk.LOW_BYTES // 2, 0, disk.LOW_BYTES):
        leave_free(monkeypatch, free)
        disk.Disk(tmp_path).keep_reserve()
        held.append(sum(path.stat().st_size for path in tmp_path.iterdir()) == disk.RESERVE_BYTES)
    assert held == [False, True, True, False, False]


async def test_small_writes_share_a_commit_and_heavy_ones_do_not(kith, gateway):
    shared = writer.Writer(gateway.database)

    async def commits(size):
        async def work(transaction):
            await transaction.run("RETURN size($rows)", {"rows": [{"text": "x" * size}]})
            return transaction

        return len(set(await asyncio.gather(*(shared.write(kith.org, work) for _ in range(4)))))

    assert await commits(1000) == 1
    assert await commits(writer.BYTES_PER_COMMIT * 2 // 5) == 2


async def test_a_commit_waits_for_writes_that_are_on_their_way_but_not_for_ever(kith, gateway, monkeypatch):
    monkeypatch.setattr(batching, "GATHER_SECONDS", (0.1, 0.1))
    more_coming = Mock(side_effect=lambda org: org == kith.org)
    patient = writer.Writer(gateway.database, more_coming=more_coming)

    async def work(transaction):
        return transaction

    first = asyncio.create_task(patient.write(kith.org, work))
    await until(lambda: more_coming.called)

    assert await patient.write(kith.org, work) is await first


async def test_neo4j_takes_the_lock_from_a_gateway_that_has_frozen(kith, gateway, monkeypatch):
    holding, thawed = asyncio.Event(), asyncio.Event()

    async def freeze(transaction):
        holding.set()
        await thawed.wait()
        await transaction.run("RETURN 1", {})

    await kith.memorize("So that taking the lock has been planned")
    with monkeypatch.context() as patched:
        patched.setattr(locking, "LOCK_SECONDS", 2)
        frozen = asyncio.create_task(writer.Writer(gateway.database).write(kith.org, freeze))
        await asyncio.wait_for(holding.wait(), 60)
    try:
        await asyncio.wait_for(kith.memorize("Meanwhile"), 60)
    finally:
        thawed.set()

    [error] = await asyncio.gather(frozen, return_exceptions=True)
    assert error.code == "UNAVAILABLE"


@asynccontextmanager
async def relay(settings, dropped=(), away=lambda: False):
    """Settings that reach Neo4j through a proxy, and the proxy's open sockets. It sends nothing to `dropped` ones."""
    host, port = settings.neo4j_uri.partition("://")[2].split(":")
    sockets = []

    async def copy(source, sink):
        sockets.append(sink)
        while data := await source.read(65536):
            if sink not in dropped:
                sink.write(data)
        sink.close()

    async def serve(near_in, near_out):
        if away():
            near_out.close()
            return
        far_in, far_out = await asyncio.open_connection(host, port)
        await asyncio.gather(copy(near_in, far_out), copy(far_in, near_out), return_exceptions=True)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        uri = f"bolt://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        yield settings.model_copy(update={"neo4j_uri": uri}), sockets


async def test_connections_that_died_in_the_pool_fail_no_request(settings, kith):
    async with relay(settings) as (relayed, sockets), served_database(relayed) as database:

        async def fill_the_pool_and_cut_it():
            await asyncio.gather(*(organizations.every(database) for _ in range(5)))
            for each in sockets:
                each.close()
            await asyncio.gather(*(each.wait_closed() for each in sockets))

        await fill_the_pool_and_cut_it()
        assert kith.org in [each.id for each in await organizations.every(database)]
        await fill_the_pool_and_cut_it()
        assert (await writer.Writer(database).write(kith.org, organizations.current)).id == kith.org


async def test_work_is_held_while_neo4j_is_away_but_not_for_ever(settings, kith):
    away = Mock(return_value=False)
    async with relay(settings, away=away) as (relayed, sockets), served_database(relayed) as database:
        database.hold_seconds, tries = 300, []

        async def leave():
            away.return_value = True
            for each in sockets:
                each.close()
            await asyncio.gather(*(each.wait_closed() for each in sockets))

        async def work(transaction):
            tries.append(await transaction.run("CREATE (n:Held {org: $org}) RETURN 1", {"org": kith.org}))
            if len(tries) == 1:
                await leave()
            return await transaction.run("MATCH (n:Held {org: $org}) DELETE n RETURN count(n)", {"org": kith.org})

        writing = asyncio.create_task(writer.Writer(database).write(kith.org, work))
        await until(lambda: away.return_value)
        reading = asyncio.create_task(organizations.every(database))
        for refused in (database.check(), database.run("MATCH (n) RETURN elementId(n) LIMIT 1", {}, reads=True)):
            with pytest.raises(Unavailable):
                await refused
        away.return_value = False
        assert (await writing, len(tries)) == ([1], 2)
        assert kith.org in [each.id for each in await reading]

        database.hold_seconds = 0.2
        await leave()
        with pytest.raises(Unavailable):
            await organizations.every(database)


async def test_idle_connections_that_were_dropped_in_silence_fail_no_request(settings, kith, monkeypatch):
    monkeypatch.setattr("kith.db.database._IDLE_SECONDS", 0)
    monkeypatch.setattr("kith.db.database._CHECK_SECONDS", 2)
    dropped = []
    async with relay(settings, dropped) as (relayed, sockets), served_database(relayed) as database:
        await asyncio.gather(*(organizations.every(database) for _ in range(5)))
        dropped += sockets
        async with asyncio.timeout(60):
            assert (await writer.Writer(database).write(kith.org, organizations.current)).id == kith.org


async def test_the_home_database_serves_where_none_has_the_usual_name(settings, kith, monkeypatch):
    monkeypatch.setattr("kith.db.database._USUAL_NAME", "absent")
    async with served_database(settings) as database:
        assert kith.org in [each.id for each in await organizations.every(database)]


@pytest.mark.usefixtures("whole_store")
async def test_a_routed_read_goes_as_a_read_with_the_bookmark_of_another_gateways_write(settings, kith, caplog):
    def sent(message, holding):
        return [line for line in caplog.messages if message in line and holding in line]

    routed = settings.model_copy(update={"neo4j_uri": f"neo4j://{settings.neo4j_uri.partition('://')[2]}"})
    async with served_database(routed) as database:
        await organizations.every(database)
        with caplog.at_level(logging.DEBUG, "neo4j.io"):
            await kith.memorize("Written elsewhere")
            bookmark = sent("S: SUCCESS", "{'bookmark': ")[-1].split("'bookmark': ")[1].split("'")[1]
            await organizations.every(database)
            await writer.Writer(database).write(kith.org, organizations.current)

    read = sent("C: RUN", "organization.name IS NOT NULL")[-2]
    assert ("'mode': 'r'" in read, bookmark in read) == (True, True)
    assert "'mode'" not in sent("C: BEGIN", "")[-1]


async def test_readers_share_a_question_to_the_leader_but_never_one_that_was_asked_before_they_came():
    asked, answer = [], asyncio.Event()

    async def ask():
        asked.append(len(asked))
        await answer.wait()

    barrier = Barrier(ask)
    early = asyncio.create_task(barrier.wait())
    await asyncio.sleep(0)
    late = asyncio.gather(*(barrier.wait() for _ in range(5)))
    await asyncio.sleep(0)
    answer.set()
    await asyncio.gather(early, late)

    assert asked == [0, 1]


async def test_a_full_batch_waits_for_no_more(monkeypatch):
    monkeypatch.setattr(batching, "GATHER_SECONDS", (3600,))

    async def send(_, items):
        return [len(items)] * len(items)

    batches = batching.Batches(send, most=2, more_coming=lambda _: True)

    assert await asyncio.wait_for(asyncio.gather(batches.add("key", 1), batches.add("key", 2)), 60) == [2, 2]


async def test_a_search_that_outlasts_its_index_can_be_tried_again(gateway, kith):
    await kith.memorize("Parcels leave at nine.")
    with patch.object(vectors, "_renamed", lambda text, _: text.replace("INDEX meaning", "INDEX dropped")):
        refused = await refusal(kith.search("parcels"))
    assert refused.code == "UNAVAILABLE"
