from harness.client import refusal
from kith.entities.models import MOST_OPEN
from tests.support.identity import current, external_ids, filed, merged, queue, undo

ANN = {"name": "Ann Okafor", "city": "Denver"}
HOME = {"address": "12 Oak St", "city": "Denver", "zip": "80203", "dob": "1990-03-24"}
SIDES = "entity { id } other { id }"


async def namesakes(kith, count=2):
    return [await kith.resolve("crm", str(n), **ANN) for n in range(count)]


async def test_a_near_miss_is_queued_once_with_two_records_and_its_reasons(kith):
    first, second = await namesakes(kith)
    await kith.resolve("crm", "1", **ANN, note="changed")

    [item] = await queue(
        kith, f"kind {SIDES} record {{ externalId }} otherRecord {{ externalId data }} reasons {{ field agreement }}"
    )

    assert (item["kind"], item["entity"], item["other"]) == ("NEAR_MISS", {"id": second}, {"id": first})
    assert (item["record"], item["otherRecord"]) == ({"externalId": "1"}, {"externalId": "0", "data": ANN})
    assert {"field": "LAST_NAME", "agreement": "SAME"} in item["reasons"]


async def test_accepting_merges_and_can_be_undone(kith):
    first, second = await namesakes(kith)
    [item] = await queue(kith)

    accepted = await kith.mutate("acceptReview", "status decidedBy mergeId", **item)

    assert (accepted["status"], accepted["decidedBy"], await current(kith, second)) == ("ACCEPTED", "tester", first)
    assert (await queue(kith), await queue(kith, status="ACCEPTED")) == ([], [item])
    assert (await refusal(kith.mutate("rejectReview", "id", **item))).code == "CONFLICT"
    await undo(kith, accepted["mergeId"])
    assert (await current(kith, second), await queue(kith)) == (second, [])


async def test_rejecting_is_for_good(kith):
    first, second = await namesakes(kith)
    [item] = await queue(kith)

    await kith.mutate("rejectReview", "id", **item)

    assert [await kith.resolve("crm", n, **ANN, email="ann@acme.test") for n in "01"] == [first, second]
    assert await queue(kith) == []


async def test_items_follow_merges_and_close_when_the_pair_merges_anyway(kith):
    first, second, third = await namesakes(kith, 3)
    elsewhere = await kith.resolve("mail", "1", email="ann@acme.test")
    assert len(await queue(kith)) == 3

    await merged(kith, second, third)
    await merged(kith, elsewhere, first)

    assert await queue(kith, SIDES) == [{"entity": {"id": second}, "other": {"id": elsewhere}}]
    await kith.resolve("crm", "1", **ANN, email="ann@acme.test")
    assert (await queue(kith), len(await queue(kith, status="OVERTAKEN"))) == ([], 3)


async def test_a_value_that_hundreds_share_does_not_flood_the_queue(kith):
    data = {"name": "Ann Okafor", "city": "Denver"}
    for batch in range(2):
        inputs = [{"sourceName": "web", "externalId": f"{batch}-{n}", "data": data} for n in range(150)]
        await kith.mutate("resolveMany", "isNew", inputs=inputs)

    items = await queue(kith, SIDES, first=100)

    sides = [item[side]["id"] for item in items for side in ("entity", "other")]
    assert 0 < len(items) < 40
    assert max(map(sides.count, sides)) <= MOST_OPEN


async def test_twins_with_only_an_address_stay_apart_where_records_are_typed_with_care(kith):
    twins = {await kith.resolve("roll", name, name=f"{name} Roe", **HOME) for name in ("John", "Mary")}
    await kith.resolve("roll", "either", last_name="Roe", **HOME)

    assert len({await current(kith, twin) for twin in twins}) == 2
    assert {item["kind"] for item in await queue(kith, "kind")} == {"NEAR_MISS"}


async def test_among_mistyped_records_twins_are_a_doubtful_match_that_can_be_taken_back(kith):
    for n, family in enumerate(("Okafor", "Larsen", "Tanaka", "Haddad", "Dubois")):
        for typed in (family, family[:-1]):
            await kith.resolve(
                "roll", typed, name=f"Ann {typed}", dob=f"19{n + 5}1-0{n + 1}-2{n}", address=f"{n + 1} {family} Rd"
            )
    john = await kith.resolve("roll", "john", name="John Roe", **HOME)
    mary = await filed(kith, "roll", "mary", "confidence", name="Mary Roe", **HOME)
    await kith.resolve("shop", "mary again", name="Mary Roe", **HOME)
    [item] = await queue(kith, "id kind otherRecord { externalId }")
    assert (mary["confidence"] < 0.6, item["kind"], item["otherRecord"]) == (
        True,
        "PRESUMED_MATCH",
        {"externalId": "john"},
    )

    apart = (await kith.mutate("rejectReview", "entity { id }", id=item["id"]))["entity"]["id"]

    assert (await external_ids(kith, john), await external_ids(kith, apart)) == (["john"], ["mary", "mary again"])
    assert [await kith.resolve("web", name, name=f"{name} Roe", **HOME) for name in ("Mary", "John")] == [apart, john]
    assert await queue(kith) == []


async def test_the_queue_needs_manage_and_its_values_need_records(kith, stranger):
    await namesakes(kith)
    [item] = await queue(kith)
    manager = await kith.key(name="manager", permissions=["MANAGE"])
    agent = await kith.key(name="agent", permissions=["READ", "WRITE", "RECORDS"])

    assert await queue(manager, "reasons { value } record { id } otherRecord { id } other { label }") == [
        {"reasons": [], "record": None, "otherRecord": None, "other": {"label": None}}
    ]
    assert (await refusal(queue(agent))).code == "FORBIDDEN"
    assert (await refusal(agent.mutate("acceptReview", "id", **item))).code == "FORBIDDEN"
    assert (await refusal(stranger.mutate("acceptReview", "id", **item))).code == "NOT_FOUND"
    assert (await queue(stranger), await stranger.query("review", "id", **item)) == ([], None)
