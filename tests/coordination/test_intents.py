import asyncio

from harness.client import Client, refusal
from harness.gateways import running

INTENT = "exclusive entry { id title status lapsesAt author { name } }"
DECLARATION = f"granted intent {{ {INTENT} }} others {{ {INTENT} }}"


def declare(client, author, exclusive=False, **about):
    wanted = {"title": f"{author} calls", "author": author, "exclusive": exclusive, **(about or {"userId": "u1"})}
    return client.mutate("declareIntent", DECLARATION, input=wanted)


def renew(client, declared, author):
    return client.mutate("renewIntent", DECLARATION, id=id_of(declared), author=author)


def id_of(declared):
    return declared["intent"]["entry"]["id"]


def who(intents):
    return [(each["entry"]["author"]["name"], each["exclusive"]) for each in intents]


async def test_declaring_returns_only_the_other_agents_live_intents_on_those_entities(kith, stranger):
    await declare(stranger, "eve", True)
    await declare(kith, "dan", True, userId="u2")
    await kith.memorize("Not an intent", userId="u1", author="dan")
    assert (await declare(kith, "ann"))["others"] == []
    await declare(kith, "bob")

    again = await declare(kith, "bob")

    assert (again["granted"], who(again["others"])) == (True, [("ann", False)])


async def test_an_exclusive_intent_goes_to_one_of_many_racing_on_two_gateways(kith, settings):
    # The shared second gateway will not do: its intents could lapse during the race.
    async with running(settings) as other:
        clients = [kith, Client(other.http, kith.secret)]
        racing = [declare(clients[n % 2], f"a{n}", True, entityFields={"email": "bo@acme.test"}) for n in range(12)]
        answers = await asyncio.gather(*racing)

    [winner] = [answer["intent"] for answer in answers if answer["granted"]]
    assert [answer["others"] for answer in answers if not answer["granted"]] == [[winner]] * 11
    assert await kith.titles() == [winner["entry"]["title"]]


async def test_an_exclusive_intent_turns_others_away_until_it_ends_and_they_leave_no_trace(kith, gateway):
    await declare(kith, "early")
    held = await declare(kith, "ann", True)
    await kith.mutate("updateEntry", "changed", id=id_of(held), input={"content": "More detail"})

    turned = await declare(kith, "bob", userId="u1", entityFields={"email": "zed@acme.test"})

    assert (turned["granted"], turned["intent"]) == (False, None)
    assert who(turned["others"]) == [("ann", True), ("early", False)]
    assert await gateway.holders_of("zed@acme", kith.org) == set()
    assert (await refusal(kith.mutate("endIntent", "id", id=id_of(held), author="bob"))).code == "FORBIDDEN"
    assert (await refusal(renew(kith, held, "bob"))).code == "FORBIDDEN"
    ended = await kith.mutate("endIntent", "status updatedBy", id=id_of(held), author="ann")
    assert ended == {"status": "RESOLVED", "updatedBy": "ann"}
    assert (await declare(kith, "bob", True))["granted"]


async def test_a_lapsed_intent_frees_its_entity_and_cannot_take_it_back(kith, clock):
    lapsed = await declare(kith, "ann", True)
    clock.advance(minutes=60)

    taken = await declare(kith, "bob", True)

    assert (taken["granted"], taken["others"]) == (True, [])
    assert (await refusal(renew(kith, lapsed, "ann"))).code == "CONFLICT"
    await kith.mutate("updateEntry", "changed", id=id_of(lapsed), input={"content": "Still here"})
    assert who(await kith.query("intents", INTENT, userId="u1")) == [("bob", True), ("ann", False)]


async def test_renewing_starts_the_time_afresh_and_keeps_the_hold(kith):
    declared = await declare(kith, "ann", True)

    renewed = (await renew(kith, declared, "ann"))["intent"]

    assert renewed["exclusive"]
    assert renewed["entry"]["lapsesAt"] > declared["intent"]["entry"]["lapsesAt"]


async def test_after_a_merge_the_first_holder_keeps_the_entity_under_either_id(kith):
    kept, absorbed = [await kith.resolve("crm", name, email=f"{name}@{name}.test") for name in ("one", "two")]
    first = await declare(kith, "ann", True, entityIds=[absorbed])
    second = await declare(kith, "bob", True, entityIds=[kept])

    await kith.mutate("mergeEntities", "id", keepId=kept, absorbId=absorbed)

    assert not (await declare(kith, "cy", entityIds=[absorbed]))["granted"]
    assert not (await renew(kith, second, "bob"))["granted"]
    assert (await renew(kith, first, "ann"))["granted"]
    assert who(await kith.query("intents", INTENT, entityId=absorbed)) == [("ann", True), ("bob", True)]


async def test_an_intent_needs_an_entity_and_shows_others_words_only_to_readers(kith, stranger):
    held = await declare(kith, "ann", True)
    blind = await kith.key(name="blind", permissions=["WRITE"])

    assert (await declare(blind, "bob"))["others"][0]["entry"]["title"] == ""
    assert (await refusal(declare(kith, "bob", entityIds=[]))).extensions == {"code": "INVALID", "field": "entityIds"}
    assert (await refusal(renew(stranger, held, "ann"))).code == "NOT_FOUND"
