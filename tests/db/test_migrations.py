import asyncio

import pytest
from pydantic import SecretStr

from harness.waiting import until
from kith.backup.repository import rebuilding
from kith.backup.service import upgrades
from kith.core.errors import SetupError
from kith.db import migrations
from kith.runtime.storage import served_database
from kith.search.repository import vectors
from tests.support import graphs


@pytest.mark.usefixtures("whole_store")
async def test_a_store_newer_than_the_code_is_refused(gateway):
    async with gateway.database.transaction() as transaction:
        await transaction.run("MATCH (s:Store) SET s.migrations = s.migrations + '9999_future'", {})
        with pytest.raises(SetupError, match=r"newer Kith .*9999_future"):
            await upgrades.migrate(transaction)
        with pytest.raises(SetupError, match="newer Kith"):
            await rebuilding.rebuild(transaction, None, None, None, None)
        await transaction.run("MATCH (s:Store) SET s.migrations = s.migrations[..-1]", {})


@pytest.mark.usefixtures("whole_store")
async def test_an_interrupted_migration_can_run_again_and_an_old_store_is_due_a_scrub(gateway, kith):
    await graphs.full(gateway)
    assert await kith.query("scrubDue") is False
    before = await migrations.applied(gateway.database)
    await gateway.cypher("MATCH (s:Store) SET s.migrations = []")

    await upgrades.migrate(gateway.database)

    assert before
    assert await migrations.applied(gateway.database) == before
    assert await kith.query("scrubDue") is True


@pytest.mark.parametrize(
    ("name", "size"), [("intfloat/e5-small-v2", 384), ("sentence-transformers/all-MiniLM-L6-v2", 768)]
)
async def test_another_model_is_refused_naming_the_command_that_re_embeds(gateway, name, size):
    with pytest.raises(SetupError, match=r"cannot be mixed.*`kith reembed --model "):
        await vectors.claim_model(gateway.database, name, size, 1)


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"neo4j_uri": "no-scheme"}, "KITH_NEO4J_URI is not"),
        ({"neo4j_password": SecretStr("wrong")}, "KITH_NEO4J_PASSWORD"),
        ({"neo4j_database": "absent"}, "KITH_NEO4J_DATABASE"),
    ],
)
@pytest.mark.usefixtures("whole_store")
async def test_a_wrong_setting_for_ones_own_server_is_named(settings, wrong, named):
    with pytest.raises(SetupError, match=named):
        async with served_database(settings.model_copy(update=wrong)):
            pass


async def test_a_server_that_is_down_is_named(settings, closed_port):
    with pytest.raises(SetupError, match="Cannot reach Neo4j"):
        async with served_database(settings.model_copy(update={"neo4j_uri": f"bolt://127.0.0.1:{closed_port}"})):
            pass


async def test_a_read_that_meets_a_half_deleted_node_reads_again(kith, gateway, monkeypatch):
    monkeypatch.setattr("kith.db.statements._REREAD_SECONDS", (0.05,) * 1200)
    entry = await kith.memorize("Doomed")
    await gateway.cypher("MATCH (e:Memory {id: $id}) REMOVE e.title", id=entry["id"])

    with gateway.statements(kith.org) as sent:
        reading = asyncio.create_task(kith.titles())
        await until(lambda: len(sent) >= 2 or reading.done())
    await gateway.cypher("MATCH (e:Memory {id: $id}) DETACH DELETE e", id=entry["id"])

    assert await reading == []


async def test_each_statement_of_a_long_transaction_tells_the_watchdog_that_neo4j_is_alive(settings):
    async with served_database(settings) as database, database.transaction() as transaction:
        database.watchdog.heard = False
        await transaction.run("CYPHER 25 RETURN 1", {})
        assert database.watchdog.heard
