import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from harness.client import Client, refusal


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer kith_wrong", "Basic abc"])
async def test_there_is_no_anonymous_mode(gateway, header):
    headers = {"Authorization": header} if header else {}
    response = await gateway.http.post("/graphql", json={"query": "{ __typename }"}, headers=headers)

    assert response.status_code == 401
    assert response.json()["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}


async def test_a_key_is_stored_only_as_its_digest(kith, gateway):
    assert await gateway.holders_of(kith.secret[5:-4], kith.org) == set()
    assert await kith.query("keys", "name hint") == [{"name": "tester", "hint": kith.secret[-4:]}]


async def test_a_revoked_key_stops_here_at_once_and_on_another_gateway_soon(kith, second_gateway, clock):
    here = await kith.key(name="doomed")
    there = Client(second_gateway.http, here.secret)
    assert await here.titles() == await there.titles() == []

    await kith.mutate("revokeKey", "id", id=(await kith.query("keys", "id"))[-1]["id"])

    assert (await refusal(here.titles())).code == "UNAUTHENTICATED"
    clock.advance(seconds=2.1)
    assert (await refusal(there.titles())).code == "UNAUTHENTICATED"


async def test_a_key_stops_at_its_expiry(kith):
    client = await kith.key(expiresAt=(datetime.now(UTC) + timedelta(days=1)).isoformat())
    assert await client.titles() == []

    await kith.mutate("setKeyExpiry", "id", id=(await kith.query("keys", "id"))[-1]["id"], expiresAt="2020-01-01")

    assert (await refusal(client.titles())).code == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("permission", "operation"),
    [
        ("READ", '{ entry(id: "x") { id } }'),
        ("READ", "{ entries { totalCount } }"),
        ("READ", '{ recall(entityId: "x") { totalCount } }'),
        ("READ", '{ search(query: "x") { score } }'),
        ("READ", '{ entity(id: "x") { id } }'),
        ("READ", "{ stats { entries { total } } }"),
        ("WRITE", 'mutation { memorize(input: {title: "x"}) { created } }'),
        ("WRITE", 'mutation { updateEntry(id: "x", input: {}) { created } }'),
        ("WRITE", 'mutation { setEntryStatus(id: "x", status: ARCHIVED) { id } }'),
        ("WRITE", 'mutation { resolve(input: {sourceName: "a", externalId: "1", data: {}}) { isNew } }'),
        ("MANAGE", 'mutation { purgeEntry(id: "x") { id } }'),
        ("MANAGE", 'mutation { mergeEntities(keepId: "x", absorbId: "y") { id } }'),
        ("ADMIN", "{ keys { id } }"),
        ("ADMIN", "mutation { createKey(input: {permissions: [READ]}) { secret } }"),
        ("ADMIN", 'mutation { revokeKey(id: "x") { id } }'),
        ("ADMIN", 'mutation { configureOrganization(settings: {region: "DE"}) { id } }'),
    ],
)
async def test_each_operation_needs_its_permission(kith, permission, operation):
    client = await kith.key(permissions=list({"READ", "WRITE", "RECORDS", "MANAGE", "ADMIN"} - {permission}))

    assert (await refusal(client(operation))).code == "FORBIDDEN"


async def test_labels_need_the_records_permission(kith):
    entity = await kith.resolve("crm", "1", name="Ann Lee", email="ann@lee.test")
    await kith.memorize("Fact", entityIds=[entity])
    agent = await kith.key(agent="helper")

    record = {"sourceName": "web", "externalId": "1", "data": {"email": "ann@lee.test"}}
    assert await agent.mutate("resolve", "entity { label }", input=record) == {"entity": {"label": None}}
    assert await agent.query("entries", "nodes { entities { label } }") == {"nodes": [{"entities": [{"label": None}]}]}
    assert await kith.query("entity", "label", id=entity) == {"label": "Ann Lee"}


async def test_a_key_that_only_writes_learns_nothing_from_its_answers(kith):
    await kith.memorize("First wording", sourceId="s", userId="u1")
    await kith.memorize("Private wording", sourceId="s", userId="u1")
    writer = await kith.key(permissions=["WRITE"])

    selection = "title content revisions { nodes { id } } entities { entries { totalCount nodes { title } } }"
    assert await writer.memorize(sourceId="s", userId="u1", select=selection) == {
        "title": "",
        "content": None,
        "revisions": {"nodes": []},
        "entities": [{"entries": {"totalCount": 0, "nodes": []}}],
    }


async def test_a_key_cannot_make_or_revoke_one_that_reaches_further(kith):
    limited = await kith.key(permissions=["ADMIN", "READ"], agent="a", audiences=["sales"])
    own = {"permissions": ["READ"], "agent": "a", "audiences": ["sales"]}

    for wider in ({"permissions": ["WRITE"]}, {"agent": None}, {"audiences": None}, {"audiences": ["hr"]}):
        assert (await refusal(limited.key(**own | wider))).code == "FORBIDDEN"
    first = (await kith.query("keys", "id"))[0]["id"]
    assert (await refusal(limited.mutate("revokeKey", "id", id=first))).code == "FORBIDDEN"
    assert await (await limited.key(**own)).query("me", "permissions") == {"permissions": ["READ"]}


async def test_the_author_is_the_bound_agent_then_the_argument_then_the_header_then_the_key(kith):
    bound = await kith.key(agent="bound")
    headed = Client(kith.http, kith.secret, {"X-Kith-Agent": "Zo%C3%AB"})

    written = [
        await bound.memorize("x"),
        await headed.memorize("x", author="named"),
        await headed.memorize("x"),
        await kith.memorize("x"),
    ]

    assert [entry["author"]["name"] for entry in written] == ["bound", "named", "Zoë", "tester"]
    assert (await refusal(bound.memorize("x", author="other"))).code == "FORBIDDEN"
    assert (await refusal(Client(kith.http, bound.secret, {"X-Kith-Agent": "other"}).titles())).code == "FORBIDDEN"


async def test_interleaved_writes_of_two_organizations_stay_apart(gateway, kith):
    clients = [await gateway.organization(f"north{mark}eu {kith.org}") for mark in "-_"]
    same = {"userId": "u1", "entityFields": {"email": "bo@acme.test"}}

    await asyncio.gather(*(clients[n % 2].memorize(f"Fact {n}", sourceId=str(n // 2), **same) for n in range(50)))

    for parity, client in enumerate(clients):
        own = {f"Fact {n}" for n in range(parity, 50, 2)}
        assert set(await client.titles(first=100)) == set(await client.search("fact", limit=100)) == own
        assert set(await client.titles("recall", fields=same["entityFields"])) == own
        assert set(await client.search("fact", limit=100, userId="u1")) == own


async def test_another_organizations_ids_look_like_ids_that_do_not_exist(kith, stranger):
    entity = await stranger.resolve("crm", "1", name="Ann")
    entry = (await stranger.memorize("Theirs", entityIds=[entity]))["id"]
    key = (await stranger.query("keys", "id"))[0]["id"]
    own = await kith.resolve("crm", "1", name="Bo")

    assert await kith.query("entry", "id", id=entry) is None
    assert await kith.query("entity", "id", id=entity) is None
    assert await kith.titles("recall", entityId=entity) == await kith.search("theirs", entityId=entity) == []
    assert await kith.titles(filter={"entityId": entity}) == []
    for call in (
        kith.memorize("x", entityIds=[entity]),
        kith.mutate("updateEntry", "created", id=entry, input={"title": "x"}),
        kith.mutate("setEntryStatus", "id", id=entry, status="ARCHIVED"),
        kith.mutate("purgeEntry", "id", id=entry),
        kith.mutate("mergeEntities", "id", keepId=own, absorbId=entity),
        kith.mutate("revokeKey", "id", id=key),
    ):
        assert (await refusal(call)).code == "NOT_FOUND"
