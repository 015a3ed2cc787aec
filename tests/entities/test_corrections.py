"""What a steward puts right by hand."""

from harness.client import refusal
from tests.support.identity import facts, filed, merged, queue


async def doubtful(kith, merge_or_record):
    found = await kith.query("doubtfulEntries", "totalCount nodes { title }", id=merge_or_record)
    assert found["totalCount"] == len(found["nodes"])
    return [each["title"] for each in found["nodes"]]


async def test_an_undo_names_the_entries_written_by_the_shared_id_and_sends_the_chosen_along(kith):
    carla, monica, dee = [await kith.resolve("crm", name, email=f"{name}@acme.test") for name in ("c", "m", "d")]
    await kith.memorize("fact before", entityIds=[carla])
    await kith.memorize("fact of dee", entityIds=[dee])
    merge = await merged(kith, carla, monica)
    hers = await kith.memorize("fact of monica", entityIds=[carla])
    await kith.memorize("fact of carla", entityIds=[carla])
    await kith.memorize("fact by her own id", entityIds=[monica])
    by_fields = await kith.memorize("fact by fields", entityFields={"email": "c@acme.test"})
    await kith.memorize("fact of dee again", entityIds=[dee])
    later = await merged(kith, dee, carla)

    assert await doubtful(kith, merge) == ["fact of carla", "fact of monica"]
    assert (await refusal(kith.mutate("undoMerge", "id", id=merge, entryIds=[by_fields["id"]]))).code == "CONFLICT"
    await kith.mutate("undoMerge", "id", id=merge, entryIds=[hers["id"]])
    await kith.mutate("undoMerge", "id", id=later)

    assert await facts(kith, monica) == ["fact by her own id", "fact of monica"]
    assert await facts(kith, carla) == ["fact before", "fact by fields", "fact of carla"]
    assert await doubtful(kith, merge) == []


async def test_a_moved_record_takes_the_chosen_entries_from_since_it_was_filed(kith):
    carla = await kith.resolve("crm", "1", email="home@acme.test")
    await kith.memorize("fact before", entityIds=[carla])
    record = (await filed(kith, "shop", "2", email="home@acme.test"))["recordId"]
    since = await kith.memorize("fact since", entityIds=[carla])

    assert await doubtful(kith, record) == ["fact since"]
    assert (await refusal(doubtful(await kith.key(permissions=["READ"]), record))).code == "FORBIDDEN"
    monica = await kith.mutate("moveRecord", "id", id=record, entryIds=[since["id"]])

    assert (await facts(kith, carla), await facts(kith, monica["id"])) == (["fact before"], ["fact since"])


async def test_relinking_replaces_a_link_of_any_kind_and_the_others_still_follow_an_undo(kith):
    ann, bea, cy = [await kith.resolve("crm", name, email=f"{name}@acme.test") for name in ("ann", "bea", "cy")]
    entry = (await kith.memorize("fact", entityIds=[bea], userId="u1"))["id"]
    [user] = (await kith.query("entities", "nodes { id }", q="u1"))["nodes"]
    merge = await merged(kith, ann, bea)
    wanted = {"id": entry, "fromEntityId": user["id"], "toEntityId": cy}

    await kith.mutate("relinkEntry", "id", **wanted)
    await kith.mutate("undoMerge", "id", id=merge)

    assert [await facts(kith, each) for each in (ann, bea, cy, user["id"])] == [[], ["fact"], ["fact"], []]
    assert (await refusal(kith.mutate("relinkEntry", "id", **wanted))).code == "CONFLICT"
    assert (await refusal(kith.mutate("relinkEntry", "id", id=entry))).code == "INVALID"


async def test_two_that_were_kept_apart_can_be_asked_about_and_matched_again(kith):
    one = await kith.resolve("crm", "1", name="Daniel Cho", city="Gresham", email="dan@cho.test")
    other = await kith.resolve("calls", "1", name="Daniel Cho", city="Gresham")
    [review] = await queue(kith)
    await kith.mutate("rejectReview", "id", **review)
    assert await kith.query("entity", "keptApartFrom { id }", id=one) == {"keptApartFrom": [{"id": other}]}

    assert [await kith.mutate("stopKeepingApart", id=one, otherId=other) for _ in range(2)] == [True, False]

    assert await queue(kith, "id decidedBy") == [review | {"decidedBy": None}]
    await kith.resolve("calls", "1", name="Daniel Cho", city="Gresham", email="dan@cho.test")
    assert (await kith.query("entities", "totalCount"))["totalCount"] == 1


async def test_the_nameless_are_told_apart_and_found_by_a_sources_id(kith):
    by_mail = await kith.resolve("crm", "C-1041", email="bo@acme.test")
    by_user = (await filed(kith, "app", "77", user="u1"))["entity"]["id"]
    blind = await kith.key(permissions=["READ"])

    for typed, name in (("C-1041", "bo@acme.test"), ("77", "u1")):
        assert (await kith.query("entities", "nodes { displayName }", q=typed))["nodes"] == [{"displayName": name}]
    for each in (by_mail, by_user):
        assert await blind.query("entity", "displayName", id=each) == {"displayName": None}
    merge = await kith.mutate("mergeEntities", "absorbedRecords { externalId }", keepId=by_user, absorbId=by_mail)
    assert merge == {"absorbedRecords": [{"externalId": "C-1041"}]}
