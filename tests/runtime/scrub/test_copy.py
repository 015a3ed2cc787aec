"""The copy that a scrub makes, between two bare Neo4js, under writes that Kith itself knows nothing of."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import neo4j
import pytest

from harness.gateways import QUICK_JAVA
from kith.backup.repository import rebuilding, snapshots
from kith.core.errors import Conflict, SetupError
from kith.db.transaction_log import TransactionLog
from kith.runtime.embedded import EmbeddedNeo4j, bolt, supervisor
from kith.runtime.scrub.scrub import reach

LOCKED = "CYPHER 25 MATCH (lock:Sequence) SET lock.seq = lock.seq + 1 WITH 1 AS locked "
ANY = "MATCH (n:Thing) WITH n ORDER BY rand() LIMIT 1 "
ANY_LINK = "MATCH (:Thing)-[link]->() WITH link ORDER BY rand() LIMIT 1 "
WRITES = [
    "MATCH (hub:Hub) CREATE (:Thing {key: $new, text: $text, at: datetime()})-[:NEAR {text: $text}]->(hub)",
    "CREATE (:Thing:Passage {key: $new, vector: [0.5, rand()]})",
    ANY + "MATCH (other:Thing) WITH n, other ORDER BY rand() LIMIT 1 CREATE (n)-[:KNOWS {since: $new}]->(other)",
    ANY + "SET n.text = $text",
    ANY + "SET n.count = $new",
    ANY + "REMOVE n.text",
    ANY + "SET n['named_' + $new % 40] = [$text], n:$([each IN range(0, $new % 30) | 'Label' + each])",
    ANY + "WITH n, n.key AS key SET n.key = $new CREATE (:Thing {key: key})",
    ANY + "DETACH DELETE n",
    ANY_LINK + "SET link.text = $text",
    ANY_LINK + "DELETE link",
]
EVERYTHING = """CYPHER 25 MATCH (n:!ScrubDue)
    RETURN [labels(n), n {.*, vector: round(n.vector[1], 3)}, [(n)-[link]->(to) | [type(link), link {.*}, to.key]]]"""


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    """The log of the first moves to a new file after every few writes."""
    small = {"db.tx_log.rotation.size": "128KiB"}
    both = [
        EmbeddedNeo4j(tmp_path_factory.mktemp("store"), java_options=QUICK_JAVA.split(), neo4j_settings=small)
        for _ in range(2)
    ]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(EmbeddedNeo4j.borrow, both))
        yield [each.directory for each in both]
    finally:
        for each in both:
            each.stop()


@pytest.fixture
async def pair(stores):
    async with reach(stores[0].address(), "neo4j") as old, reach(stores[1].address()) as new:
        for each in (old, new):
            await each.run("MATCH (n) DETACH DELETE n", {})
        await old.run("CREATE CONSTRAINT thing_key IF NOT EXISTS FOR (n:Thing) REQUIRE n.key IS UNIQUE", {})
        await old.run("CREATE (:Sequence {seq: 0}), (:Hub {key: -1})", {})
        await old.run("MATCH (hub:Hub) UNWIND range(1, 100) AS n CREATE (:Thing {key: -1 - n})-[:NEAR]->(hub)", {})
        with closing(TransactionLog(stores[0].transaction_logs)) as commits:
            yield old, new, commits


def write_now(directory, statement):
    address = directory.address()
    with neo4j.GraphDatabase.driver(address.bolt_uri, auth=(address.user, address.password)) as driver:
        return [row[0] for row in driver.execute_query(statement).records]


def spelled(rows):
    def ordered(values):
        return sorted(values.items())

    return sorted(
        repr((sorted(labels), ordered(values), sorted(repr((kind, ordered(own), key)) for kind, own, key in links)))
        for labels, values, links in rows
    )


async def test_the_copy_has_every_commit_up_to_the_halt(pair, stores, monkeypatch):
    monkeypatch.setattr(rebuilding, "_IDS_AT_ONCE", 25)
    old, new, commits = pair
    chance, numbers, at_the_halt, made = random.Random(0), count(), [], []

    async def write(statement):
        await old.run(LOCKED + statement, {"new": next(numbers), "text": "x" * chance.choice((1, 30, 9000))})
        made.append(statement)

    async def keep_writing():
        while not at_the_halt:
            await write(chance.choice(WRITES))

    def halt():
        # This one is left running, and so the test takes it as halted where the log now ends.
        at_the_halt.extend(write_now(stores[0], EVERYTHING))
        level = commits.is_at(1)
        monkeypatch.setattr(commits, "is_at", lambda _: level)

    for statement in WRITES:
        await write(statement)
    made.clear()
    writing = asyncio.create_task(keep_writing())
    try:
        await rebuilding.rebuild(old, new, commits, lambda _: None, halt)
    finally:
        writing.cancel()
        with suppress(asyncio.CancelledError):
            await writing

    assert made
    assert spelled(await new.run(EVERYTHING, {})) == spelled(at_the_halt)
    assert await new.run("MATCH (mark:ScrubDue) RETURN mark.id", {}) == []
    assert await new.run("SHOW CONSTRAINTS YIELD name", {}) == ["thing_key"]


async def test_a_commit_that_slips_in_before_the_halt_fails_the_scrub(pair, stores):
    with pytest.raises(SetupError, match="could not draw level"):
        await rebuilding.rebuild(*pair, lambda _: None, lambda: write_now(stores[0], "CREATE (:Thing {key: 0})"))


@pytest.mark.parametrize(
    "slip", [ANY + "SET n.key = toFloat(n.key)", ANY + "DETACH DELETE n", ANY_LINK + "SET link.a = 1"]
)
async def test_a_difference_that_the_log_does_not_name_fails_the_scrub(pair, stores, slip):
    def report(progress):
        if progress.step == "Building the search indexes":
            write_now(stores[1], slip)

    with pytest.raises(SetupError, match="differs from the store"):
        await rebuilding.rebuild(*pair, report, pytest.fail)


async def test_a_log_that_is_unreadable_or_lacks_a_file_is_never_taken_for_whole(pair, stores, tmp_path):
    written = max(stores[0].transaction_logs.glob("neostore.*"), key=lambda path: path.stat().st_size).read_bytes()
    (first := tmp_path / "neostore.transaction.db.0").write_bytes(written[:-1])
    with closing(TransactionLog(tmp_path)) as commits:
        whole = commits.read().commits
        assert not commits.is_at(whole)
        first.write_bytes(written)
        assert commits.is_at(whole + 1)

        first.write_bytes(written + bytes(100))
        with pytest.raises(SetupError, match="cannot read"):
            commits.read()
        first.write_bytes(written)
        first.with_suffix(".2").write_bytes(written)
        with pytest.raises(FileNotFoundError):
            commits.read()


def test_the_supervisor_can_ask_for_the_commits_under_way(stores):
    reached = stores[0].last_ports().bolt, stores[0].password(), 60

    assert bolt.ask(*reached, supervisor.COMMITS) == (None, set())
    assert len(bolt.ask(*reached, supervisor.COMMITS.replace("Closing", "Running"))[1]) == 1


async def test_an_export_that_sleeps_through_the_switch_is_refused(pair):
    old, new, _ = pair
    for each in (old, new):
        await each.run("CREATE (:Organization {id: 'org', org: 'org'}), (:Sequence {org: 'org', seq: 1})", {})
    using = [old]

    class Switching:
        def __getattr__(self, name):
            return getattr(using[-1], name)

    with pytest.raises(Conflict, match="scrubbed"):
        async with snapshots.snapshot(Switching(), "org", lambda _: using.append(new)):
            pass
