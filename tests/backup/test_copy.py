import asyncio
import re
from datetime import timedelta
from unittest.mock import patch

import pytest

from harness.client import Refused, refusal
from harness.notebooks import Notebook
from kith.auth.repository import unfinished
from kith.core.errors import Invalid, NotFound
from kith.core.graph import Link, Node
from kith.core.registry import kinds
from kith.core.time import now
from kith.db import graph_stream as graph_copy
from kith.db.statements import CYPHER, source
from kith.notebooks.repository import conversations
from tests.support.graphs import dump, streamed

KINDS = kinds()
SECOND_LABELS = {label for kind in KINDS.values() for label in kind.labels}
INCOMING = {link for kind in KINDS.values() for link in kind.incoming}
LINKS = {link for kind in KINDS.values() for link in kind.links}

STORE_WIDE = ("Store", "Unfinished", "ScrubDue", "MigrationTurn")
"""The labels that are no organization's. They have no relationships."""


def test_the_copy_knows_every_label_and_relationship_in_the_statements():
    text = "\n".join(
        source(str(path.relative_to(CYPHER).with_suffix("")))
        for path in CYPHER.rglob("*.cypher")
        if path.parent.name != "analyst"
    )
    names = {
        name for run in re.findall(r"(?<=[\w(\[])((?::[A-Z]\w*)[\w:|]*)", text) for name in re.findall(r"\w+", run)
    }

    assert names - {*KINDS, *SECOND_LABELS, *STORE_WIDE, *LINKS} == set(), "Register these in their feature.py"
    assert set(re.findall(r"\$kind = '(\w+)'", source("db/graph/_of_organization"))) == set(KINDS)
    outgoing, incoming = (
        set(re.findall(r"\w+", run)) for run in re.findall(r"\[link:([^]]+)", source("db/graph/nodes"))
    )
    assert (outgoing, incoming) == (LINKS - INCOMING, INCOMING)


async def test_an_organization_is_reached_without_scanning_any_label(gateway):
    async with gateway.database._driver.session() as session:
        plan = await session.run(f"CYPHER 25 EXPLAIN {source('db/graph/find')}", org="", kind="")
        operators = re.findall(r"'operatorType': '(\w+)", str((await plan.consume()).plan))

    assert "NodeIndexSeek" in operators
    assert [operator for operator in operators if "Scan" in operator] == []


@pytest.mark.parametrize("order", [list, reversed])
async def test_what_is_read_deleted_and_written_again_is_the_same_graph(gateway, shared, order):
    before = await dump(gateway, shared.org)
    nodes = [node async for node in graph_copy.read(gateway.database, shared.org)]
    assert {label for node in nodes for label in node.labels} == {*KINDS, *SECOND_LABELS}
    assert {link.type for node in nodes for link in node.links} == LINKS

    await gateway.services.organizations.delete(shared.org)
    assert await dump(gateway, shared.org) == []
    assert (await refusal(shared.titles())).code == "UNAUTHENTICATED"
    with patch.object(graph_copy, "BATCH_NODES", 40):
        await graph_copy.write(gateway.database, streamed(order(nodes)))

    assert await dump(gateway, shared.org) == before
    assert (await shared.search("moved"))[0] == "The plan has moved."


async def test_a_link_into_another_organization_is_refused(gateway, shared, kith):
    record = Node(["Record"], {"org": kith.org, "id": "rec_x"}, [Link("DESCRIBES", shared.made["ann"], {})])
    before = await dump(gateway, shared.org)

    with pytest.raises(Invalid, match="no Entity of its organization"):
        async with gateway.database.transaction() as transaction:
            await graph_copy.create(transaction, [record])

    assert await dump(gateway, shared.org) == before


async def test_deleting_under_writers_leaves_nothing_and_touches_no_other(gateway, second_gateway, shared, kith):
    before, started = await dump(gateway, shared.org), asyncio.Event()

    async def keep_writing(http):
        writer = type(kith)(http, kith.secret)
        with pytest.raises(Refused) as stopped:
            while True:
                await writer.memorize("One more.", userId="u1")
                started.set()
        return stopped.value.code

    writers = asyncio.gather(*(keep_writing(http) for http in (kith.http, second_gateway.http) * 3))
    await started.wait()
    await gateway.services.organizations.delete(kith.org)

    assert set(await writers) <= {"UNAUTHENTICATED", "UNAVAILABLE"}
    assert (await dump(gateway, kith.org), await dump(gateway, shared.org)) == ([], before)
    with pytest.raises(NotFound):
        await gateway.services.organizations.delete(kith.org)


@pytest.mark.parametrize("finish", ["delete", "sweep"])
@pytest.mark.usefixtures("whole_store")
async def test_an_interrupted_deletion_stops_keys_and_jobs_and_can_be_finished(gateway, kith, finish):
    organizations = gateway.services.organizations
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    await Notebook(kith).start()
    hold, commits = unfinished.Lease.hold, iter(range(1))

    async def crashing(*arguments):
        if next(commits, None) is None:
            raise OSError
        await hold(*arguments)

    with patch.object(unfinished.Lease, "hold", crashing), pytest.raises(OSError):
        await organizations.delete(kith.org)
    await organizations.sweep()

    assert await dump(gateway, kith.org) != []
    assert (await refusal(kith.titles())).code == "UNAUTHENTICATED"
    assert kith.org not in dict(await conversations.due(gateway.database, now() + timedelta(days=1), 10**6))
    assert await organizations.unfinished_ids(name) == [kith.org]
    await (organizations.delete(kith.org) if finish == "delete" else organizations.sweep(timedelta(0)))
    assert (await dump(gateway, kith.org), await organizations.unfinished_ids(name)) == ([], [])
