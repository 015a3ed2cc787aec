"""Most of these break the graph inside a transaction, check it there, and roll back."""

from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import pytest

from kith.backup.repository import checks
from kith.backup.service.check import check
from kith.core.registry import kinds
from kith.db import graph_stream as graph_copy
from tests.support.graphs import busy


async def breaches(gateway, org):
    return [f"{each.kind} {each.id} {each.fault}" async for each in check(gateway.database, org)]


class RolledBackError(Exception):
    pass


@asynccontextmanager
async def broken(gateway, org, how, **made):
    with suppress(RolledBackError):
        async with gateway.database.transaction() as transaction:
            await transaction.run(f"CYPHER 25 {how}", {"org": org, **made})
            yield transaction
            raise RolledBackError


ENTRY, NOTE = "MATCH (n:Memory {id: $new})", "MATCH (n:Memory {id: $learned})"
PASSAGE, TALK = f"{ENTRY}<-[:OF]-(p)", "MATCH (n:Conversation {id: $talk})"
TWIN = "MATCH (n:Entity {id: $twin})"
OUTDATED = "MATCH (n:Memory {id: $outdated})"
BREAKS = [
    ("Entry", f"{ENTRY} CREATE (n)-[:ABOUT]->(:Entity {{id: 'e', org: 'other'}})", "{new} has an edge that leaves"),
    ("Entry", f"{PASSAGE} DETACH DELETE p", "{new} has no passages"),
    ("Entry", f"{PASSAGE} REMOVE p.embedding", "{new}/0 has no vector"),
    ("Entry", f"{PASSAGE} SET p.entities = []", "{new}/0 disagrees with its owner on `entities`"),
    ("Entry", f"{PASSAGE} SET p.owner = 'mem_x'", "mem_x/0 has OF links that disagree"),
    ("Entry", f"{ENTRY} SET n.status = 'archived'", "{new}/0 disagrees with its owner on `status`"),
    ("Entry", f"{ENTRY} SET n.purged = true", "{new} was purged, and has words"),
    ("Entry", f"{ENTRY} SET n.purged = true", "{new} was purged, and has passages"),
    ("Entry", f"{ENTRY} SET n.source_key = 'another'", "{new} has a `source_key` that is not derived"),
    ("Entry", f"{ENTRY} SET n.occurred_at = '2020-01-01'", "{new} has no valid `occurred_at`"),
    ("Entry", f"{ENTRY} REMOVE n:Memory", "{new} has the wrong labels"),
    ("Entry", f"{ENTRY}<-[r:WROTE]-() DELETE r", "{new} has WROTE links that disagree"),
    ("Entry", f"{ENTRY}-[:ABOUT]->(e) CREATE (n)-[:ABOUT]->(e)", "{new} is linked twice"),
    ("Entry", f"{ENTRY}-[:SUPERSEDES]->(old) REMOVE old.replaced_by", "{old} has SUPERSEDES links that disagree"),
    ("Entry", f"{PASSAGE} MATCH (s:Space {{id: p.space}}) DELETE s", "{new}/0 is not in its space"),
    ("Note", f"{NOTE}<-[:OF]-(p) REMOVE p.audience", "{learned}/0 disagrees with its owner on `audience`"),
    ("Note", "MATCH (n:Memory {id: $business}) SET n.audience = 'x'", "{business} is a confirmed business note with"),
    ("Note", f"{OUTDATED} SET n.audience = 'x'", "{outdated} is replaced by what may not replace it"),
    ("Note", f"{OUTDATED}<-[r:REPLACES]-() DELETE r", "{outdated} has passages that name another successor"),
    ("Note", f"{OUTDATED}<-[:REPLACES]-(new) CREATE (new)-[:REPLACES]->(n)", "{outdated} is replaced twice"),
    ("Page", "MATCH (:Page {org: $org})<-[:OF]-(p) DETACH DELETE p", "has no passages"),
    ("Conversation", f"{TALK} SET n.audience = ''", "{talk} has notes with another audience"),
    ("Conversation", f"{TALK} SET n.turn_count = 9", "{talk} miscounts its turns"),
    ("Contact", f"{NOTE} SET n.redactions = 3", "has sheets that disagree"),
    ("Contact", f"{NOTE}-[:ABOUT]->()<-[:ON]-(s) DETACH DELETE s", "has sheets that disagree"),
    ("Contact", "MATCH (n:Memory {id: $other}) DETACH DELETE n", "is kept with no note"),
    ("Entity", f"{TWIN}, (m:Memory {{id: $new}}) CREATE (m)-[:ABOUT]->(n)", "{twin} was absorbed, and still has"),
    ("Entity", f"{TWIN}-[r:MERGED_INTO]->() DELETE r", "{twin} disagrees with its merges"),
    ("Entity", f"{TWIN}-[:MERGED_INTO]->(kept) CREATE (kept)-[:MERGED_INTO]->(n)", "{twin} is merged into several"),
    ("Entity", f"{TWIN} SET n.kind = 'robot'", "{twin} has no valid `kind`"),
    ("Record", f"{TWIN}-[:MERGED_INTO]->()<-[:DESCRIBES]-(r) CREATE (r)-[:DESCRIBES]->(n)", "exactly one entity"),
    ("Identifier", "MATCH (:Entity {id: $ann})-[r:HAS]->() DELETE r", "is held by no entity"),
    ("Space", "MATCH (n:Space {org: $org}) SET n.size = n.size + 1", "miscounts its passages"),
    ("Organization", "MATCH (n:Organization {id: $org}) SET n.entities = 0", "miscounts its entities"),
    ("Organization", "MATCH (n:Sequence {org: $org}) SET n.seq = 1", "has changes beyond"),
    ("Organization", "MATCH (n:Sequence {org: $org}) DELETE n", "has no Sequence"),
]


async def test_a_filled_organization_is_clean(gateway, shared):
    assert await breaches(gateway, shared.org) == []


@pytest.mark.parametrize(("kind", "how", "expected"), BREAKS, ids=[expected for *_, expected in BREAKS])
async def test_a_breach_is_named_by_id(gateway, shared, kind, how, expected):
    places = [place async for batch in graph_copy.places(gateway.database, shared.org, kind) for place in batch]

    async with broken(gateway, shared.org, how, **shared.made) as transaction:
        found = [each.breach() for each in await checks._examine(shared.org, kind, places, transaction)]

    assert any(expected.format(**shared.made) in f"{each.id} {each.fault}" for each in found), found


async def test_a_passage_that_an_index_lacks_is_caught(gateway, kith):
    """Neo4j cannot be made to drop one, so the check is shown a passage whose node then leaves both indexes."""
    entry, nodes_found = (await kith.memorize("A secret word."))["id"], graph_copy.nodes_found
    [passage] = [placed async for placed in nodes_found(gateway.database, kith.org, await found(gateway, entry))]
    await gateway.cypher(f"{PASSAGE} REMOVE p:Passage", new=entry)

    async def remembered(*_):
        yield passage

    with patch.object(graph_copy, "nodes_found", remembered):
        named = await breaches(gateway, kith.org)
    await gateway.services.organizations.delete(kith.org)

    assert {f"Passage {entry}/0 is not in the {index}" for index in ("vector index", "index of words")} < set(named)


async def found(gateway, entry):
    return await gateway.cypher(f"{PASSAGE} RETURN [elementId(p), 0]", new=entry)


async def test_nodes_that_nothing_leads_to_are_found(gateway, kith):
    strays = [
        *(label for label, kind in kinds().items() if kind.part_of),
        "Record",
        "Merge",
        "Line",
        "Key",
        "Sheet",
        "Entry",
    ]
    gone = f"{kith.org}gone"
    create = "UNWIND $kinds AS kind CREATE (:$(kind) {org: $org, id: $org + kind})"
    await gateway.cypher(create, org=kith.org, kinds=strays)
    await gateway.cypher(create, org=gone, kinds=["Agent"])

    named = [each for org in (kith.org, gone) async for each in checks.strays(gateway.database, org)]
    await gateway.cypher("MATCH (n) WHERE n.org IN $orgs DETACH DELETE n", orgs=[kith.org, gone])

    assert sorted(each.kind for each in named) == sorted([*strays, "Agent"])
    assert named[-1].fault == "belongs to no organization"


async def test_many_passages_of_one_moment_and_wording_are_no_breach(gateway, kith):
    await kith.memorize_many([{"content": "The same.", "occurredAt": "2020-01-01T00:00:00Z"}] * 40)

    with patch.object(graph_copy, "BATCH_NODES", 15):
        assert await breaches(gateway, kith.org) == []


async def test_writes_under_way_raise_no_false_alarm(gateway, kith):
    async with busy(kith):
        for _ in range(2):
            assert await breaches(gateway, kith.org) == []
