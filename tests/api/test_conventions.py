"""What GraphQL's specifications and client libraries expect of a server."""

import asyncio
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.client import refusal
from harness.gateways import environment
from harness.notebooks import ANN, Notebook
from kith.api.graphql.node import TYPES
from tests.test_docs import ROOT, blocks

MEMORIZE = 'mutation { memorize(input: {title: "x"}) { created } }'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A front end's folder, with the real libraries, the schema, and the module that the docs give."""
    if not shutil.which("npm"):
        pytest.skip("Node.js and npm are not on PATH.")
    folder = tmp_path_factory.mktemp("front-end")
    shutil.copytree(Path(__file__).with_name("javascript"), folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "schema.graphql", folder)
    (folder / "docs.js").write_text("\n".join(block for _, block in blocks(ROOT / "docs/front-ends.md", "js")))
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--ignore-scripts"], cwd=folder, check=True)
    yield folder
    shutil.rmtree(folder)


async def node(project, gateway, kith, *arguments):
    variables = environment(KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
    done = await asyncio.to_thread(
        subprocess.run, ["node", *arguments], cwd=project, env=variables, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def test_the_graphql_over_http_audit_passes_but_for_a_body_with_no_type_which_is_read_as_json(
    project, gateway, kith
):
    found = json.loads(await node(project, gateway, kith, "audit.js"))

    assert found["audits"] > 50
    assert found["failed"] == ["SHOULD respond with 4xx status code if content-type is not supplied on POST requests"]


async def test_urql_apollo_and_relay_work_as_the_docs_set_them_up(project, gateway, kith):
    await node(project, gateway, kith, "node_modules/relay-compiler/cli.js", "--noWatchman")
    await node(project, gateway, kith, "clients.js")


async def test_a_query_by_get_is_never_stored_and_neither_a_mutation_nor_a_key_goes_in_the_address(kith):
    async def get(headers=kith.headers, **parameters):
        return await kith.http.get("/graphql", params=parameters, headers=headers)

    count = "query ($n: Int!) { entries(first: $n) { totalCount } }"
    written, keyless = await get(query=MEMORIZE), await get({}, query=count, access_token=kith.secret)
    malformed, read = (
        await get(query=count, variables="{"),
        await get(query=count, variables='{"n": 1}', operationName=""),
    )

    assert (written.status_code, written.headers["allow"], keyless.status_code) == (405, "POST", 401)
    assert malformed.json()["errors"][0]["extensions"] == {"code": "INVALID", "field": "variables"}
    assert read.json() == {"data": {"entries": {"totalCount": 0}}}
    assert {each.headers["cache-control"] for each in (written, keyless, malformed, read)} == {"no-store"}


async def test_only_a_request_that_ran_has_data(kith):
    unrun, ran = await kith.post("{ nothing }"), await kith.post('{ search(query: "") { score } }')

    assert (set(unrun.json()), set(ran.json())) == ({"errors"}, {"data", "errors"})


@pytest.mark.parametrize("field", ["entries", "entities", "reviews", "notes", "sheets", "conversations", "folders"])
async def test_every_edge_has_a_cursor_to_go_on_from(demo, field):
    asked = {"agent": (await demo.query("notes", "nodes { agent { name } }"))["nodes"][0]["agent"]["name"]}
    asked = asked if field == "sheets" else {}
    selection = "edges { cursor node { __typename } } nodes { __typename } pageInfo { startCursor endCursor }"
    page = await demo.query(field, selection, first=3, **asked)
    cursors = [edge["cursor"] for edge in page["edges"]]
    rest = await demo.query(field, "edges { cursor }", first=2, after=cursors[0], **asked)

    assert [edge["node"] for edge in page["edges"]] == page["nodes"]
    assert page["pageInfo"] == {"startCursor": cursors[0], "endCursor": cursors[-1]}
    assert [edge["cursor"] for edge in rest["edges"]] == cursors[1:]


async def test_edges_cost_as_much_as_nodes(kith):
    nested = "{ " + "entries(first: 100) { edges { node { entities { " * 3 + "id" + " } } } }" * 3 + " }"

    assert (await refusal(kith(nested))).extensions["bound"] == "cost"


async def test_node_fetches_each_kind_for_its_own_organization_only(demo, stranger):
    lists = await demo(
        """{ entries { nodes { id } } entities { nodes { id } } reviews { nodes { id record { id } } }
             notes { nodes { id } } conversations { nodes { id } } folders { nodes { name } } }"""
    )
    pages = await demo.query("pages", "nodes { id }", folder=lists.pop("folders")["nodes"][0]["name"])
    firsts = [each["nodes"][0] for each in (*lists.values(), pages)]
    ids = [each["id"] for each in (*firsts, lists["reviews"]["nodes"][0]["record"])]
    neighbours = await demo.query("entities", "nodes { relations { nodes { id } } merges { nodes { id } } }", first=100)
    for kind in ("relations", "merges"):
        ids += [each["id"] for entity in neighbours["nodes"] for each in entity[kind]["nodes"]][:1]

    found = [await demo.query("node", "id __typename", id=each) for each in ids]

    assert [each["id"] for each in found] == ids
    assert {each["__typename"] for each in found} == set(TYPES.values())
    assert [await each.query("nodes", "id __typename", ids=ids) for each in (demo, stranger)] == [found, []]
    assert {await stranger.query("node", "id", id=each) for each in (*ids, "", "mem_", "key_1")} == {None}


async def test_node_needs_what_the_kinds_own_query_needs(kith):
    note = await Notebook(kith).note("Keeps bees.", ANN)
    page = await kith.mutate("writePage", "id", key="a", content="b")
    writer = await kith.key(name="writer", permissions=["WRITE"])

    for each in (note, page["id"], (await kith.memorize("x"))["id"]):
        assert (await refusal(writer.query("node", "id", id=each))).code == "FORBIDDEN"
