import asyncio

from harness.client import Client, refusal

RESOLUTION = "isNew confidence entity { id label kind }"


async def merge(kith, keep, absorb):
    return await kith.mutate("mergeEntities", "undone kept { id entries { totalCount } }", keepId=keep, absorbId=absorb)


async def test_the_same_source_and_id_again_updates_the_record(kith):
    record = {"sourceName": "crm", "externalId": "1", "data": {"name": "Ann Lee", "email": "ann@old.test"}}
    first = await kith.mutate("resolve", RESOLUTION, input=record)
    second = await kith.mutate(
        "resolve", RESOLUTION, input=record | {"data": {"name": "Ann Roe", "email": "ann@new.test"}}
    )
    await kith.memorize("Fact", entityIds=[first["entity"]["id"]])

    assert (first["isNew"], first["entity"]["label"], first["entity"]["kind"]) == (True, "Ann Lee", "PERSON")
    assert (second["isNew"], second["entity"]) == (False, first["entity"] | {"label": "Ann Roe"})
    assert await kith.titles("recall", fields={"email": "ann@new.test"}) == ["Fact"]
    assert await kith.titles("recall", fields={"email": "ann@old.test"}) == []


async def test_emails_and_phones_match_however_they_are_written(kith):
    entity = await kith.resolve("crm", "1", email="Bo@Acme.test", phone="(312) 555-0177")

    assert await kith.resolve("mail", "1", Email=" bo@acme.test") == entity
    assert await kith.resolve("calls", "1", PHONE="+1 312 555 0177") == entity
    assert await kith.resolve("mail", "2", email="cy@acme.test") != entity


async def test_placeholders_are_no_evidence(kith):
    blank = {"email": "n/a", "phone": "000-000-0000"}

    assert await kith.resolve("crm", "1", **blank) != await kith.resolve("crm", "2", **blank)
    for fields in (blank, {"name": "John Smith"}):
        linked = [await kith.memorize("x", entityFields=fields, select="entities { id }") for _ in range(2)]
        assert linked[0] != linked[1]
        assert await kith.titles("recall", fields=fields) == []


async def test_a_record_that_bridges_two_entities_merges_them(kith):
    await kith.memorize("By mail", entityFields={"email": "bo@acme.test"})
    await kith.memorize("By phone", entityFields={"phone": "312-555-0177"})

    entity = await kith.resolve("crm", "1", email="bo@acme.test", phone="3125550177")

    assert await kith.titles("recall", entityId=entity) == ["By phone", "By mail"]
    assert sorted(await kith.search("by", entityId=entity)) == ["By mail", "By phone"]


async def test_a_bridge_inside_one_batch_leaves_one_entity(kith):
    data = [{"email": "bo@acme.test"}, {"phone": "3125550177"}, {"email": "bo@acme.test", "phone": "3125550177"}]
    inputs = [{"sourceName": "crm", "externalId": str(n), "data": each} for n, each in enumerate(data)]

    resolved = await kith.mutate("resolveMany", "entity { id }", inputs=inputs)

    assert len({each["entity"]["id"] for each in resolved}) == 1


async def test_one_new_email_twenty_times_at_once_is_one_entity(kith, second_gateway):
    clients = [kith, Client(second_gateway.http, kith.secret)]

    found = await asyncio.gather(*(clients[n % 2].resolve("web", str(n), email="new@acme.test") for n in range(20)))

    assert len(set(found)) == 1


async def test_recall_by_fields_compares_like_with_like_and_creates_nothing(kith, gateway):
    entity = await kith.resolve("shop", "1", email="bo@acme.test", order_number="3125550177")
    await kith.memorize("Ordered a lamp", entityIds=[entity])
    nodes = "MATCH (n {org: $org}) RETURN count(n)"
    before = await gateway.cypher(nodes, org=kith.org)

    assert await kith.titles("recall", fields={"phone": "3125550177"}) == []
    assert await kith.titles("recall", fields={"E-mail": "BO@acme.test"}) == ["Ordered a lamp"]
    assert await gateway.cypher(nodes, org=kith.org) == before


async def test_recall_needs_exactly_one_subject(kith):
    assert (await refusal(kith.titles("recall"))).code == "INVALID"
    assert (await refusal(kith.titles("recall", entityId="ent_1", fields={"email": "a@b.test"}))).code == "INVALID"


async def test_user_ids_are_exact_and_never_merge_automatically(kith):
    for user in ("u1", "U1"):
        await kith.memorize(f"About {user}", userId=user)
        record = {"sourceName": "app", "externalId": user, "data": {"email": "family@home.test"}, "userId": user}
        await kith.mutate("resolve", "isNew", input=record)
    await kith.resolve("crm", "1", email="family@home.test")

    for user in ("u1", "U1"):
        assert await kith.search("about", userId=user) == [f"About {user}"]
        assert await kith.titles(filter={"userId": user}) == [f"About {user}"]


async def test_a_record_can_tie_a_user_id_to_a_known_person(kith):
    await kith.memorize("By mail", entityFields={"email": "bo@acme.test"})
    await kith.memorize("In the app", userId="u1")

    record = {"sourceName": "app", "externalId": "1", "data": {"email": "bo@acme.test"}, "userId": "u1"}
    resolved = await kith.mutate("resolve", "entity { userIds entries { totalCount } }", input=record)

    assert resolved == {"entity": {"userIds": ["u1"], "entries": {"totalCount": 2}}}
    assert (await refusal(kith.mutate("resolve", "isNew", input=record | {"userId": "u2"}))).code == "CONFLICT"


async def test_merging_repoints_every_edge_and_the_absorbed_id_keeps_working(kith):
    a, b, c = [await kith.resolve("crm", name, name=name, email=f"{name}@acme.test") for name in ("ann", "bea", "cy")]
    links = [[a], [a], [a], [b], [b], [a, b]]
    await kith.memorize_many([{"content": f"Fact {n}", "entityIds": ids} for n, ids in enumerate(links)])

    assert await merge(kith, a, b) == {"undone": False, "kept": {"id": a, "entries": {"totalCount": 6}}}
    await merge(kith, c, b)

    assert await kith.query("entity", "id", id=b) == {"id": c}
    assert await kith.memorize("Fact 6", entityIds=[a, b], select="entities { id }") == {"entities": [{"id": c}]}
    facts = [f"Fact {n}" for n in reversed(range(7))]
    assert await kith.titles("recall", entityId=b) == await kith.titles(filter={"entityId": b}) == facts
    assert await kith.titles("recall", fields={"email": "bea@acme.test"}) == facts
    assert sorted(await kith.search("fact", entityId=b), reverse=True) == facts
    assert await kith.resolve("crm", "bea", name="bea") == c
    assert (await refusal(merge(kith, a, b))).code == "CONFLICT"


async def test_writes_that_race_a_merge_land_on_the_kept_entity(kith, second_gateway):
    other = Client(second_gateway.http, kith.secret)
    kept, absorbed = await kith.resolve("crm", "1", name="Ann"), await kith.resolve("crm", "2", name="Bea")
    writes = [other.memorize(f"Fact {n}", entityIds=[absorbed]) for n in range(30)]

    await asyncio.gather(*writes[:15], merge(kith, kept, absorbed), *writes[15:])

    assert len(await kith.titles("recall", entityId=kept)) == 30
    assert len(await kith.search("fact", limit=50, entityId=kept)) == 30


async def test_a_full_batch_sent_again_changes_nothing(kith):
    inputs = [
        {"sourceName": "crm", "externalId": str(n), "data": {"email": f"p{n}@acme.test", "notes": "word " * 400}}
        for n in range(500)
    ]

    answers = [await kith.mutate("resolveMany", "change", inputs=inputs) for _ in range(2)]

    assert answers == [[{"change": "CREATED"}] * 500, [{"change": "UNCHANGED"}] * 500]


async def test_the_label_is_the_name_that_most_records_give_or_else_the_newest(kith):
    labels = []
    for number, name in enumerate(["Maya Okafr", "Maya Okafor", "Maya Okafor", "Maya Okafer"]):
        entity = await kith.resolve("crm", str(number), name=name, email="maya@okafor.test")
        labels.append((await kith.query("entity", "label", id=entity))["label"])

    assert labels == ["Maya Okafr", *["Maya Okafor"] * 3]
