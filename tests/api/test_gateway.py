import logging
from pathlib import Path

import pytest
from graphql import build_schema, get_introspection_query, is_input_object_type, is_object_type

from harness.client import refusal
from kith.api.graphql.schema import schema
from kith.runtime import warming

COMMITTED = Path(__file__).parents[2] / "schema.graphql"


def test_the_committed_schema_is_the_served_one():
    assert COMMITTED.read_text() == f"{schema}\n", "run `make schema`"


def test_every_type_field_and_argument_is_described():
    types = [each for name, each in build_schema(str(schema)).type_map.items() if not name.startswith("__")]
    bare = [each.name for each in types if not each.description]
    for each in types:
        for name, field in each.fields.items() if is_object_type(each) or is_input_object_type(each) else ():
            parts = {"": field, **getattr(field, "args", {})}
            bare += [f"{each.name}.{name} {part}" for part, thing in parts.items() if not thing.description]

    assert bare == []


async def test_introspection_is_within_the_limits(kith):
    assert (await kith(get_introspection_query()))["queryType"]["name"] == "Query"


async def test_health_and_readiness_need_no_key(gateway):
    assert [(await gateway.http.get(path)).status_code for path in ("/healthz", "/readyz")] == [200, 200]


# No two branches of one query load the same relation, since they would share a statement whenever they coincided.
@pytest.mark.parametrize(
    "relations",
    [
        """author { name } supersededBy { id } statusHistory { status } revisions { totalCount nodes { id } }
           entities { label entries(first: 3) { totalCount nodes { entities { id } } } }""",
        "supersededBy { entities { id } }",
    ],
    ids=["wide", "through a successor"],
)
async def test_the_number_of_statements_does_not_grow_with_the_number_of_rows(gateway, relations):
    counts = []
    for rows in (2, 40):
        kith = await gateway.organization()
        ids = await kith.memorize_many([{"content": f"Fact {n}", "userId": f"u{n}"} for n in range(rows)])
        for older, newer in zip(ids[::2], ids[1::2], strict=True):
            await kith.mutate("setEntryStatus", "id", id=older, status="SUPERSEDED", supersededBy=newer)
        with gateway.statements(kith.org) as statements:
            found = await kith.query("entries", f"nodes {{ {relations} }}", first=50)
        assert len(found["nodes"]) == rows
        counts.append(len(statements))

    assert counts[0] == counts[1] <= 9


async def test_a_later_mutation_sees_what_an_earlier_one_in_the_request_did(kith):
    write = 'memorize(input: {title: "x", userId: "u"}) { entry { entities { entries { totalCount } } } }'

    both = await kith(f"mutation {{ a: {write} b: {write} }}")

    assert [both[name]["entry"]["entities"][0]["entries"]["totalCount"] for name in "ab"] == [1, 2]


def nested(times, first):
    return "{ " + f"entries(first: {first}) {{ nodes {{ entities {{ " * times + "id" + " } } }" * times + " }"


FRAGMENT_BOMB = "{ me { ...f0 } } fragment f40 on Caller { name } " + " ".join(
    f"fragment f{n} on Caller {{ ...f{n + 1} ...f{n + 1} }}" for n in range(40)
)
MEMORIZE = "mutation($input: MemorizeInput!) { memorize(input: $input) { created } }"
MEMORIZE_MANY = "mutation($inputs: [MemorizeInput!]!) { memorizeMany(inputs: $inputs) { created } }"


def deep(levels):
    return {"a": deep(levels - 1)} if levels else 1


def aliased(field):
    return "{ " + " ".join(f"a{n}: {field}" for n in range(100)) + " }"


TOO_MUCH = {
    "depth": (nested(6, 1), {}),
    "cost": (nested(3, 100), {}),
    "cost of fragments": (FRAGMENT_BOMB, {}),
    "cost of greps": (aliased('grepMemory(pattern: "x")'), {}),
    "cost of lists": (aliased("listMemories"), {}),
    "cost of exports": (aliased('exportPerson(userId: "u")'), {}),
    "cost of counts": (aliased("entries(first: 0) { ... on EntryConnection { totalCount } }"), {}),
    "aliases": ("{ " + " ".join(f"a{n}: me {{ name }}" for n in range(101)) + " }", {}),
    "page": ("{ entries(first: 101) { totalCount } }", {}),
    "page of hits": ('query($n: Int! = 1000) { search(query: "x", limit: $n) { score } }', {}),
    "batch": (MEMORIZE_MANY, {"inputs": [{"title": "x"}] * 501}),
    "batch inline": ("mutation { memorizeMany(inputs: [" + '{title: "x"} ' * 501 + "]) { created } }", {}),
    "content": (MEMORIZE, {"input": {"content": "x" * (2**20 + 1)}}),
    "tags": (MEMORIZE, {"input": {"title": "x", "tags": [str(n) for n in range(101)]}}),
    "json_depth": (MEMORIZE, {"input": {"title": "x", "metadata": deep(65)}}),
    "body_bytes": (MEMORIZE, {"input": {"content": "x" * 2**24}}),
    "document_tokens": ("{ " + "__typename " * 30_001 + "}", {}),
    "document_repeats": ("{ " + "me { name } " * 400 + "}", {}),
}


@pytest.mark.parametrize("case", TOO_MUCH)
async def test_a_request_past_a_limit_is_refused_naming_it(kith, case):
    document, variables = TOO_MUCH[case]

    refused = await refusal(kith(document, **variables))

    assert (refused.code, refused.extensions["bound"]) == ("LIMIT_EXCEEDED", case.split()[0])
    assert refused.extensions["limit"] > 0


async def test_the_limits_sit_above_real_use(kith):
    ids = await kith.memorize_many([{"title": f"Fact {n}", "userId": "u", "metadata": deep(64)} for n in range(500)])
    page = "nodes { id title entities { label entries { nodes { id title content author { name } } } } }"

    assert len(ids) == 500
    assert len((await kith.query("entries", page, first=100))["nodes"]) == 100
    assert len(await kith.search("fact", limit=100)) == 100


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{}",
        b"\xff",
        b'{"query": ""}',
        b'{"query": "{"}',
        b'{"query": "{ nothing }"}',
        b'{"query": "{ ...a } fragment a on Query { ...a }"}',
        b'{"query": "{ me { name } }", "variables": 5}',
        b'{"query": "{ me { name } }", "operationName": "other"}',
        b'{"query": "{ entries(first: -1) { totalCount } }"}',
        b'{"query": "query($n: Int!) { entries(first: $n) { totalCount } }", "variables": {"n": "x"}}',
        b'{"query": "query($n: Int = 1) { entries(first: $n) { totalCount } }", "variables": {"n": null}}',
        b'{"query": "mutation { memorize(input: {title: \\"x\\", metadata: {a: 1e999}}) { created } }"}',
        b'{"query": "' + b"{ a " * 5000 + b'"}',
        b'{"query": "{ me { name } }", "variables": ' + b"[" * 5000 + b"]" * 5000 + b"}",
    ],
    ids=lambda body: repr(body[:50]),
)
async def test_a_malformed_request_is_invalid(kith, body):
    response = await kith.http.post("/graphql", content=body, headers=kith.headers)

    assert response.status_code in (200, 400, 422)
    assert response.json()["errors"][0]["extensions"]["code"] == "INVALID"


async def test_an_unexpected_error_is_masked_and_logged(kith, gateway, caplog):
    entry = await kith.memorize("Private words")
    await gateway.cypher("MATCH (e:Memory {id: $id}) SET e.type = 'damaged'", id=entry["id"])

    with caplog.at_level(logging.ERROR):
        refused = await refusal(kith.query("entry", "id", id=entry["id"]))
    await gateway.cypher("MATCH (e:Memory {id: $id}) SET e.type = 'knowledge'", id=entry["id"])

    assert refused.code == "INTERNAL"
    assert "type" not in refused.message
    assert "ValidationError" in caplog.text


@pytest.mark.usefixtures("whole_store")
async def test_warming_up_reads_what_callers_will_and_writes_nothing(kith, gateway, monkeypatch):
    monkeypatch.setattr(warming, "SEARCHES", len(warming.USUAL))
    await kith.memorize("Acme renews in March.")

    with gateway.statements(kith.org) as sent:
        await warming.warm_up(gateway.services, lambda: 60)

    assert sum("VECTOR INDEX" in text for text in sent) == warming.SEARCHES
    assert not any("SET " in text for text in sent)
    for document in warming.USUAL:
        await kith(document)
