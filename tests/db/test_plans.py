"""It runs last, when Neo4j has planned most statements already."""

import pytest

from tests.support import plans

STORE_WIDE = {
    "backup/checks/strays": "`kith check` looks for the nodes that no index leads to",
    "db/graph/find_everywhere": "a copy of the whole store reads every node",
    "auth/organizations/count": "the operator counts the organizations",
    "auth/organizations/all": "whoever runs Kith lists the organizations",
    "notebooks/retention/organizations": "the sweep asks each organization's indexes whether anything has expired",
    "db/scrub_marks/clear": "there is one mark for each organization at most",
    "db/scrub_marks/due": "any one mark answers it",
    **dict.fromkeys(
        ("db/migrations/ask_turn", "db/migrations/end_turn", "db/migrations/renew_turn", "db/migrations/turns"),
        "the few processes that wait to migrate a store cannot count on an index",
    ),
    "auth/unfinished/list": "only an organization that is being imported or deleted has a mark",
}
"""The statements that may scan, and why."""


async def test_no_statement_scans_but_those_that_administer_the_whole_store(gateway):
    found = {}
    for name in plans.names():
        for text, parameters in plans.variants(name):
            if scans := await plans.scans(gateway.database, text, parameters):
                found[name] = scans

    assert {name: scans for name, scans in found.items() if name not in STORE_WIDE} == {}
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
async def test_a_scan_is_noticed(gateway, text):
    assert await plans.scans(gateway.database, f"CYPHER 25 {text}", {})
