"""When a server begins a scrub. Here the new store's Java cannot start, so each one fails at once."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import datetime, time, timedelta
from functools import partial
from unittest.mock import Mock

import pytest

from harness.notebooks import ANN
from harness.waiting import until
from kith.core.errors import SetupError
from kith.runtime.embedded import EmbeddedNeo4j
from kith.runtime.scrub.command import scrub_now
from kith.runtime.scrub.keeper import Keeper

BROKEN = partial(EmbeddedNeo4j, java_options=["-XX:+NoSuchOption"])


@pytest.fixture
async def keeping(kith, settings, tmp_path):
    """Runs a keeper on a directory that leads to the tests' Neo4j, in which a scrub is due."""
    await kith.mutate("wipeContact", "scrubDue", contactKey=ANN)
    neo4j = EmbeddedNeo4j(tmp_path)
    (tmp_path / "neo4j/data/databases").mkdir(parents=True)
    (tmp_path / "ports.json").write_text(json.dumps({"bolt": int(settings.neo4j_uri.rpartition(":")[2]), "http": 0}))
    neo4j.directory.password_file.write_text(settings.neo4j_password.get_secret_value())

    @asynccontextmanager
    async def kept(at=None, start_nodes=10**9):
        keeper = Keeper(neo4j, BROKEN, at, start_nodes)
        with neo4j.directory.store_lock:
            await asyncio.to_thread(keeper.start)
            try:
                yield
            finally:
                await asyncio.to_thread(keeper.stop)

    return kept


def tries(caplog):
    return caplog.text.count("The scrub did not finish")


async def test_a_due_scrub_is_tried_at_the_start_and_its_failure_leaves_it_due(keeping, kith, caplog, tmp_path):
    async with keeping():
        assert tries(caplog) == 1

    assert await kith.query("scrubDue") is True
    assert not (tmp_path / "neo4j/data/scrub").exists()


async def test_a_start_after_a_crash_waits_for_no_scrub(keeping, caplog, tmp_path):
    async with keeping(start_nodes=0):
        left_by_a_kill = {path: path.read_bytes() for path in (tmp_path / "neo4j").iterdir() if path.is_file()}
    for path, content in left_by_a_kill.items():
        path.write_bytes(content)

    async with keeping():
        assert tries(caplog) == 0
    async with keeping():
        assert tries(caplog) == 1


async def test_a_large_store_is_left_for_the_scheduled_time(keeping, caplog, monkeypatch):
    clock = Mock(return_value=datetime.fromisoformat("2030-01-10 02:00"))
    monkeypatch.setattr("kith.runtime.scrub.keeper._local_time", clock)
    async with keeping(at=time(3), start_nodes=1), asyncio.timeout(60):
        await until(lambda: clock.call_count >= 3)
        assert (tries(caplog), "KITH_SCRUB_START_NODES" in caplog.text) == (0, True)
        clock.return_value += timedelta(hours=1)
        await until(lambda: tries(caplog))


async def test_the_command_is_told_why_the_servers_scrub_failed(keeping, tmp_path):
    async with keeping(start_nodes=0):
        with pytest.raises(SetupError, match=r"nothing is lost\. Neo4j did not start"):
            await asyncio.to_thread(scrub_now, tmp_path, EmbeddedNeo4j, lambda _: None)
