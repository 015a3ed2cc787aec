"""It runs last, when the other tests have shown how statements are sent.

A plan depends on the store's statistics, so every statement is planned afresh, on a store that is always the same.
"""

import asyncio
from contextlib import AsyncExitStack
from pprint import pformat

import pytest

from harness.gateways import running
from kith.settings import Settings
from tests.support import graphs, plans
from tests.support.store import SCRATCH_URI, run_folder, short_lived, wipe

pytestmark = pytest.mark.usefixtures("whole_store")

STORE_WIDE = {
    "search/vectors/claim": "A starting gateway looks for any one passage, to tell whether the store is empty",
    "backup/checks/strays": "`kith check` looks for the nodes that no index leads to",
    "backup/rebuilding/extent": "a scrub copies every node and relationship",
    "backup/rebuilding/lock": "a scrub ends under every organization's lock",
    "auth/organizations/count": "the operator counts the organizations",
    "auth/organizations/all": "whoever runs Kith lists the organizations",
    "notebooks/retention/organizations": "the sweep asks each organization's indexes whether anything has expired",
    "db/scrub_marks/clear": "only an organization that is being imported or deleted has an `Unfinished` mark",
    "db/scrub_marks/standing": "there is one mark for each organization at most",
    "db/scrub_marks/due": "any one mark answers it",
    **dict.fromkeys(
        ("db/migrations/ask_turn", "db/migrations/end_turn", "db/migrations/renew_turn", "db/migrations/turns"),
        "the few processes that wait to migrate a store cannot count on an index",
    ),
    "auth/unfinished/list": "only an organization that is being imported or deleted has a mark",
}
"""The statements that may scan, and why."""


@pytest.fixture(scope="module")
async def seeded(gateway, tmp_path_factory):
    """Its store has something of every kind, and an organization of 2,000 memories."""
    async with AsyncExitStack() as stack:
        if SCRATCH_URI:
            address = stack.enter_context(short_lived(tmp_path_factory.mktemp("plans")))
            own = Settings(neo4j_uri=address.bolt_uri, neo4j_password=address.password)
            gateway = await stack.enter_async_context(running(own))
        await wipe(gateway)
        await graphs.full(gateway)
        await graphs.large(gateway, "plans")
        await gateway.cypher("CALL db.prepareForReplanning()")
        yield gateway


async def test_no_statement_scans_but_those_that_administer_the_whole_store(seeded, pytestconfig):
    found, records = {}, plans.recorded(run_folder(pytestconfig))
    waiting = ((name, variant) for name in plans.names() for variant in plans.variants(name, records))

    async def explain():
        for name, (text, parameters) in waiting:
            if scans := await plans.scans(seeded.database, text, parameters):
                found[name] = scans

    await asyncio.gather(explain(), explain())

    unexpected = {name: scans for name, scans in found.items() if name not in STORE_WIDE}
    assert not unexpected, pformat(unexpected)
    assert found.keys() == STORE_WIDE.keys()


@pytest.mark.parametrize(
    "text",
    [
        "MATCH (n {org: $org}) RETURN n",
        "MATCH (n:Entry {title: $title}) RETURN n",
        "MATCH (n:Memory) WHERE n.id IS NOT NULL RETURN n",
        "MATCH ()-[link:ABOUT]->() RETURN link",
        "MATCH (n:$($label)) RETURN n",
        "MATCH (n:Memory {id: $id}) RETURN COLLECT { MATCH (p:Passage {owner: n.id}) RETURN p }",
    ],
)
async def test_a_scan_is_noticed(seeded, text):
    assert await plans.scans(seeded.database, f"CYPHER 25 {text}", {})
