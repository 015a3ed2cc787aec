from datetime import UTC, datetime

from harness.client import refusal


async def set_status(kith, entry, status, **more):
    return await kith.mutate("setEntryStatus", "status supersededBy { id }", id=entry["id"], status=status, **more)


def now():
    return datetime.now(UTC).isoformat()


async def test_archived_entries_are_left_out_unless_asked_for(kith):
    entry = await kith.memorize("Old plan", userId="u1")
    await set_status(kith, entry, "ARCHIVED")

    for filter, expected in [({}, []), ({"statuses": ["ARCHIVED"]}, ["Old plan"])]:
        assert await kith.titles(filter=filter) == expected
        assert await kith.titles("recall", filter={"userId": "u1", **filter}) == expected
        assert await kith.search("plan", **filter) == expected
    assert await kith.query("entry", "status", id=entry["id"]) == {"status": "ARCHIVED"}


async def test_every_status_change_records_who_and_when(kith):
    entry = await kith.memorize("Leak in the roof", author="inspector")
    roofer = await kith.key(agent="roofer")
    await set_status(roofer, entry, "RESOLVED")
    await set_status(roofer, entry, "RESOLVED")
    await kith.mutate("updateEntry", "changed", id=entry["id"], input={"content": "Leak in the east roof"})
    await set_status(kith, entry, "ARCHIVED")

    found = await kith.query("entry", "statusHistory { status by at } revisions { totalCount }", id=entry["id"])

    history = found["statusHistory"]
    assert [(each["status"], each["by"]) for each in history] == [
        ("ACTIVE", "inspector"),
        ("RESOLVED", "roofer"),
        ("ARCHIVED", "tester"),
    ]
    assert history[0]["at"] < history[1]["at"] < history[2]["at"]
    assert found["revisions"]["totalCount"] == 1


async def test_a_superseded_entry_ranks_below_its_replacement_however_little_that_matches(kith):
    await kith.memorize_many([{"content": f"Shipping policy note number {n}"} for n in range(80)])
    old = await kith.memorize("The shipping policy for Norway is free delivery")
    newer, newest = await kith.memorize("Charge five euros there"), await kith.memorize("Seven, from May")
    assert await set_status(kith, old, "SUPERSEDED", supersededBy=newer["id"]) == {
        "status": "SUPERSEDED",
        "supersededBy": {"id": newer["id"]},
    }
    await set_status(kith, newer, "SUPERSEDED", supersededBy=newest["id"])

    assert await kith.search("shipping policy Norway", limit=3) == [newest["title"], newer["title"], old["title"]]


async def test_a_replacement_must_exist_and_cannot_go_in_a_circle(kith, stranger):
    a, b, foreign = await kith.memorize("a"), await kith.memorize("b"), await stranger.memorize("c")
    await set_status(kith, a, "SUPERSEDED", supersededBy=b["id"])

    assert (await refusal(set_status(kith, b, "SUPERSEDED", supersededBy=a["id"]))).code == "INVALID"
    assert (await refusal(set_status(kith, b, "SUPERSEDED", supersededBy=b["id"]))).code == "INVALID"
    assert (await refusal(set_status(kith, b, "RESOLVED", supersededBy=a["id"]))).code == "INVALID"
    assert (await refusal(set_status(kith, b, "SUPERSEDED", supersededBy=foreign["id"]))).code == "NOT_FOUND"
    assert await set_status(kith, a, "ACTIVE") == {"status": "ACTIVE", "supersededBy": None}


async def test_a_lapsed_intent_is_left_out_unless_asked_for(kith, clock):
    await kith.memorize("Brief call", type="INTENT")
    clock.advance(minutes=30)
    await kith.memorize("Long call", type="INTENT")
    clock.advance(minutes=30)

    for statuses, expected in [
        (None, {"Long call"}),
        (["LAPSED"], {"Brief call"}),
        (["ACTIVE", "LAPSED"], {"Brief call", "Long call"}),
    ]:
        assert set(await kith.titles(filter={"statuses": statuses})) == expected
        assert set(await kith.search("call", statuses=statuses)) == expected


async def test_as_of_reads_an_entitys_entries_as_they_stood(kith):
    ann, bo = await kith.resolve("crm", "1", name="Ann"), await kith.resolve("crm", "2", name="Bo")
    moments = [now()]
    plan = await kith.memorize("Basic plan", sourceId="p", entityIds=[ann])
    await kith.memorize("Likes tea", sourceId="t", entityIds=[ann])
    moments.append(now())
    await kith.memorize("Pro plan", sourceId="p")
    moments.append(now())
    await set_status(kith, plan, "ARCHIVED")
    moments.append(now())
    await kith.memorize(sourceId="t", entityIds=[bo])
    moments.append(now())

    assert [await kith.titles("recall", entityId=ann, asOf=moment) for moment in moments] == [
        [],
        ["Likes tea", "Basic plan"],
        ["Likes tea", "Pro plan"],
        ["Likes tea"],
        [],
    ]
    assert [await kith.titles("recall", entityId=bo, asOf=moment) for moment in moments[-2:]] == [[], ["Likes tea"]]
    assert (await kith.query("recall", "totalCount", entityId=ann, asOf=moments[1]))["totalCount"] == 2


async def test_purging_leaves_an_archived_shell_and_the_words_nowhere(kith, gateway):
    fields = {
        "summary": "zebu",
        "tags": ["zebu"],
        "metadata": {"k": "zebu"},
        "sourceNames": ["zebu"],
        "sourceId": "zebu",
    }
    entry = await kith.memorize("A zebu, first wording", userId="u1", **fields)
    await kith.memorize("A zebu, second wording", userId="u1", **fields)
    before = now()
    assert await gateway.holders_of("zebu", kith.org) == {"Entry", "Revision", "Passage"}

    selection = "status purged title content revisions { totalCount } statusHistory { status }"
    assert await kith.mutate("purgeEntry", selection, id=entry["id"]) == {
        "status": "ARCHIVED",
        "purged": True,
        "title": "",
        "content": None,
        "revisions": {"totalCount": 0},
        "statusHistory": [{"status": "ACTIVE"}, {"status": "ARCHIVED"}],
    }
    assert await gateway.holders_of("zebu", kith.org) == set()
    assert await kith.search("zebu", statuses=["ARCHIVED", "ACTIVE"]) == []
    assert await kith.titles("recall", filter={"userId": "u1"}, asOf=before) == [""]
    assert (await refusal(set_status(kith, entry, "ACTIVE"))).code == "CONFLICT"
    assert (
        await refusal(kith.mutate("updateEntry", "changed", id=entry["id"], input={"title": "x"}))
    ).code == "CONFLICT"
