import json

from harness.gateways import command, store_variables
from tests.support.relations import company

CHANGES = "MATCH (change:Change {org: $org}) RETURN count(change)"


def entity(name, kind, *observations):
    return {"type": "entity", "name": name, "entityType": kind, "observations": observations}


def relation(subject, kind, other):
    return {"type": "relation", "from": subject, "to": other, "relationType": kind}


def importing(kith, gateway, *values, options=()):
    saved = "\r\n".join(each if isinstance(each, str) else json.dumps(each) for each in values)
    return command("import", "-", *options, stdin=saved, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)


async def related(kith):
    select = "nodes { displayName relations(first: 5, direction: OUTGOING) { nodes { type object { displayName } } } }"
    found = (await kith.query("entities", select))["nodes"]
    return sorted(
        f"{e['displayName']} {r['type']} {r['object']['displayName']}" for e in found for r in e["relations"]["nodes"]
    )


async def test_the_mcp_memory_servers_file_goes_in_whole_and_once(kith, gateway, settings):
    lines = [
        relation("Ida_Marsh", "works at", "Kestrel"),
        entity("Ida_Marsh", "Person", "Speaks fluent Basque", "Pays with 4111 1111 1111 1111"),
        entity("Kestrel", "company"),
        entity("spring_fair", "event", "Is held in May"),
        relation("Kestrel", "sponsors", "spring_fair"),
        relation("Ida_Marsh", "livesIn", "Bilbao"),
    ]
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]

    first = await importing(kith, gateway, *lines)
    before = await gateway.cypher(CHANGES, org=kith.org)
    saved = "\n".join(map(json.dumps, reversed(lines)))
    again = await command("import", "--org", name, "-", stdin=saved, **store_variables(settings))

    assert (first.returncode, again.returncode) == (0, 0), first.stderr + again.stderr
    assert "0 created, 0 updated, 3 unchanged" in again.stdout
    assert await gateway.cypher(CHANGES, org=kith.org) == before
    assert await related(kith) == [
        "Ida Marsh lives_in Bilbao",
        "Ida Marsh works_at Kestrel",
        "Kestrel sponsors spring_fair",
    ]
    entries = (await kith.query("entries", "nodes { content entities { label kind } }"))["nodes"]
    assert {(each["content"], *each["entities"][0].values()) for each in entries} == {
        ("Speaks fluent Basque", "Ida Marsh", "PERSON"),
        ("Pays with [card]", "Ida Marsh", "PERSON"),
        ("Is held in May", "spring_fair", "THING"),
    }

    await importing(kith, gateway, entity("Ida_Marsh", "person"), options=["--source", "another"])
    assert (await kith.query("entities", "totalCount", kind="PERSON"))["totalCount"] == 2


async def test_what_cannot_be_stored_of_it_is_reported_and_the_rest_goes_in(kith, gateway):
    run = await importing(
        kith,
        gateway,
        '{"type": "entity", "name": "cut',
        entity("Ida", "person", "Rows", 7, "\ud83d") | {"createdAt": "2025"},
        entity("Ida", "rower", "Sails"),
        {"type": "entity", "name": "Typeless"},
        relation("Ida", "admires", "Ida"),
        entity("x" * 400, "project", "Is lost"),
        relation("Ida", "knows", "Typeless"),
        entity("The Ebro", "river"),
        relation("Ida", "rows", "The Ebro"),
    )

    assert run.returncode == 3, run.stderr
    said = " ".join(run.stderr.split())
    for place in (
        "Line 1",
        "Observation 2 of line 2",
        "Observation 3 of line 2",
        "Line 4",
        "Line 5",
        "line 6",
        "Line 7",
    ):
        assert f"{place} is skipped" in said
    assert "createdAt" in said
    assert "another type" in said
    assert "2 created" in run.stdout
    assert await related(kith) == ["Ida rows The Ebro"]


async def test_each_users_mem0_relations_stay_their_own_and_go_with_them(kith, gateway):
    def answer(user, illness):
        triples = [(f"user_id:_{user}", "works_at", "acme"), (user, "child_of", "mom"), ("mom", "has", illness)]
        relations = [dict(zip(("source", "relationship", "target"), each, strict=True)) for each in triples]
        return {"results": [{"id": user, "memory": "Likes tea", "user_id": user}], "relations": relations}

    acme = await company(kith, "Acme")
    held = await kith.mutate(
        "memorize", "entry { id }", input={"content": "Is under a legal hold", "entityIds": [acme]}
    )
    answers = answer("ann", "shingles"), answer("bo", "gout")
    first = await importing(kith, gateway, *answers)
    before = await gateway.cypher(CHANGES, org=kith.org)
    await importing(kith, gateway, *answers)

    assert (first.returncode, "Relations: 6 of 6 are stored." in first.stdout) == (0, True), first.stderr
    assert await gateway.cypher(CHANGES, org=kith.org) == before
    around = await kith.query(
        "entity",
        "neighbourhood(depth: 3) { entities { displayName } }",
        id=(await kith.query("entities", "nodes { id }", q="bo"))["nodes"][0]["id"],
    )
    assert {each["displayName"] for each in around["neighbourhood"]["entities"]} == {"bo", "acme", "mom", "gout"}
    briefing = await kith.query("briefing", "text citedIds", userId="bo")
    assert "bo works at acme." in briefing["text"]
    assert held["entry"]["id"] not in briefing["citedIds"]
    assert await kith.query("entities", "nodes { id }", q="Acme") == {"nodes": [{"id": acme}]}

    exported = json.dumps(await kith.query("exportPerson", userId="ann"))
    assert ("shingles" in exported, "gout" in exported) == (True, False)
    await kith.mutate("erasePerson", "entityId", userId="ann")
    assert await gateway.holders_of("shingles", kith.org) == set()
    assert await related(kith) == ["bo child_of mom", "bo works_at acme", "mom has gout"]
    counted = "MATCH (organization:Organization {id: $org}) RETURN organization.entities"
    assert await gateway.cypher(counted, org=kith.org) == [5]


async def test_users_whose_ids_look_like_cards_keep_their_things_apart(kith):
    for user in ("4111111111111111", "5555555555554444"):
        await kith.memorize("Is well", entityFields={"kind": "thing", "name": "mom", "ofUser": user})
    assert (await kith.query("entities", "totalCount"))["totalCount"] == 2

    await kith.mutate("erasePerson", "entityId", userId="4111111111111111")
    assert (await kith.query("entities", "totalCount"))["totalCount"] == 1
