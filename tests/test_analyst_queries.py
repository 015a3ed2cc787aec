import re
from pathlib import Path

import pytest

from harness.gateways import command
from kith.db.statements import CYPHER

QUERIES = sorted(path.stem for path in (CYPHER / "analyst").glob("*.cypher"))


async def pasted(gateway, client, query):
    """The first column of a query, with only the organization's name changed."""
    name = (await client.query("me", "organization { name }"))["organization"]["name"]
    text = (CYPHER / "analyst" / f"{query}.cypher").read_text(encoding="utf-8")
    return await gateway.database.run(text.replace("'demo' AS organization", f"'{name}' AS organization"), {})


@pytest.mark.parametrize("query", QUERIES)
async def test_a_query_finds_something_in_the_demo_and_keeps_to_its_organization(gateway, demo, kith, query):
    found = await pasted(gateway, demo, query)

    assert found
    assert None not in found
    assert await pasted(gateway, kith, query) == []


async def test_a_customers_story_reaches_their_notebooks_too(gateway, demo):
    assert {"record", "investigation", "conversation", "note"} <= set(await pasted(gateway, demo, "customer_story"))


async def test_a_companys_relations_read_as_sentences(gateway, demo):
    assert {"Priya Raman works at Harbor Couriers LLC", "Tomás Herrera works at Harbor Couriers LLC"} <= set(
        await pasted(gateway, demo, "relation_history")
    )


async def test_the_drawn_model_has_every_edge_that_the_demo_makes(gateway, demo):
    page = (Path(__file__).parent.parent / "docs/analysts.md").read_text(encoding="utf-8")
    drawn = set(re.findall(r"(\w+) -->\|(\w+)\| (\w+)", page))
    edges = await gateway.cypher(
        """MATCH (a {org: $org})-[edge]->(b)
           RETURN DISTINCT [n IN [a, b] | [l IN labels(n) WHERE NOT l IN ['Memory', 'Exclusive']][0]] + type(edge)""",
        org=demo.org,
    )

    assert len(edges) > 20
    assert {(start, edge, end) for start, end, edge in edges} <= drawn


@pytest.mark.parametrize(
    ("variables", "advice"), [({}, "Start `kith serve`"), ({"KITH_NEO4J_URI": "neo4j://db.test"}, "server's Browser")]
)
async def test_kith_browser_says_what_to_do_when_it_has_no_neo4j_to_show(tmp_path, variables, advice):
    done = await command("browser", "--data-dir", tmp_path, **variables)

    assert (done.returncode, done.stdout, advice in done.stderr) == (1, "", True)
