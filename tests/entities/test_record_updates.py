"""What sending a source's id again does to the record that had it."""

import pytest

from harness.client import refusal
from kith.backup.service.check import check
from kith.core.limits import TEXT_LENGTH
from tests.support.identity import current, filed, queue

KIM = {"name": "Kim Ash", "email": "kim@ash.test"}
LOU = {"name": "Lou Birch", "email": "lou@birch.test"}
PLACED = "isNew change recordId entity { id label }"


async def held(kith, entity):
    found = await kith.query("entity", "label records { nodes { externalId former data } }", id=entity)
    return found["label"], [tuple(each.values()) for each in found["records"]["nodes"]]


@pytest.fixture
async def blind(kith):
    return await kith.key(name="till", permissions=["READ", "WRITE"])


async def test_an_id_given_to_somebody_else_makes_a_new_entity_and_a_review(kith):
    kim = await kith.resolve("pos", "7", **KIM)
    await kith.memorize("Allergic to nuts", entityIds=[kim])

    placed = await filed(kith, "pos", "7", PLACED, **LOU)

    lou = placed["entity"]["id"]
    assert (placed["isNew"], placed["change"], lou != kim) == (True, "CREATED", True)
    assert await held(kith, kim) == ("Kim Ash", [("7", True, KIM)])
    assert await held(kith, lou) == ("Lou Birch", [("7", False, LOU)])
    assert await kith.titles("recall", fields={"email": KIM["email"]}) == ["Allergic to nuts"]
    assert await kith.titles("recall", entityId=lou) == []
    assert (await filed(kith, "pos", "7", PLACED, **LOU)) == placed | {"isNew": False, "change": "UNCHANGED"}
    [item] = await queue(kith, "id kind entity { id } other { id }")
    assert (item["kind"], item["entity"]["id"], item["other"]["id"]) == ("NEAR_MISS", lou, kim)
    await kith.mutate("acceptReview", "id", id=item["id"])
    assert await current(kith, lou) == kim


async def test_an_id_can_change_hands_several_times_in_one_batch(kith, gateway):
    kim = await kith.resolve("pos", "7", **KIM)
    people = [KIM | {"tier": "gold"}, LOU, {"name": "Eva Roth"}, KIM]
    inputs = [{"sourceName": "pos", "externalId": "7", "data": data} for data in people]

    placed = [each["entity"]["id"] for each in await kith.mutate("resolveMany", "entity { id }", inputs=inputs)]

    assert (placed[0], placed[3], len(set(placed))) == (kim, kim, 3)
    assert await held(kith, kim) == ("Kim Ash", [("7", False, KIM), ("7", True, people[0])])
    assert await held(kith, placed[1]) == ("Lou Birch", [("7", True, LOU)])
    assert [breach async for breach in check(gateway.database, kith.org)] == []


async def test_a_user_keeps_their_record_and_a_newcomer_does_not_get_their_user_id(kith):
    kim = (await filed(kith, "app", "7", user="u1", **KIM))["entity"]
    assert (await filed(kith, "app", "7", user="u1", name="Eva Roth"))["entity"] == kim

    lou = (await filed(kith, "app", "7", "entity { id userIds }", user="u2", **LOU))["entity"]

    assert (lou["id"] != kim["id"], lou["userIds"]) == (True, ["u2"])


async def test_a_key_that_cannot_see_a_record_removes_nothing_from_it(kith, blind):
    data = KIM | {"tier": "gold", "address": {"city": "Ely", "zip": "60614"}, "tags": ["vip"]}
    kim = await kith.resolve("crm", "1", **data)

    sent = {"phone": "312-555-0177", "email": "", "tier": None, "address": {"city": "Hull"}, "tags": ["new"]}
    assert await blind.resolve("crm", "1", **sent) == kim
    assert await blind.resolve("crm", "1", name="Kim Ash") == kim

    kept = data | {"phone": "312-555-0177", "address": {"city": "Hull", "zip": "60614"}, "tags": ["new", "vip"]}
    assert await held(kith, kim) == ("Kim Ash", [("1", False, kept)])
    assert (
        await kith.resolve("mail", "1", email=KIM["email"]) == await kith.resolve("calls", "1", tel="3125550177") == kim
    )


async def test_another_name_from_such_a_key_neither_takes_the_fields_nor_loses_them(kith, blind):
    kim = await kith.resolve("crm", "1", **KIM)

    other = await blind.resolve("crm", "1", name="x")

    assert await held(kith, kim) == ("Kim Ash", [("1", True, KIM)])
    assert await held(kith, other) == ("x", [("1", False, {"name": "x"})])


async def test_such_a_key_is_not_told_whether_it_guessed_a_field(kith, blind):
    await kith.resolve("crm", "1", **KIM, tier="gold")

    right, wrong = [await filed(blind, "crm", "1", f"{PLACED} confidence", tier=tier) for tier in ("gold", "lead")]

    assert right == wrong


async def test_such_a_key_replaces_its_own_records_and_those_that_it_has_sent_whole(kith, blind):
    await kith.resolve("crm", "taken over", **LOU, tier="gold")
    for name, data in (("own", KIM), ("taken over", LOU)):
        await blind.resolve("crm", name, **data, tier="lead")
        entity = await blind.resolve("crm", name, **data)

        assert await held(kith, entity) == (data["name"], [(name, False, data)])


async def test_such_a_key_cannot_grow_a_record_past_the_limit(kith, blind):
    half = "x " * (TEXT_LENGTH // 4)
    await kith.resolve("crm", "1", **KIM, notes=half)

    assert (await refusal(blind.resolve("crm", "1", more=half))).code == "LIMIT_EXCEEDED"
