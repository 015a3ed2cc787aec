import asyncio
import random

import pytest

from harness.client import Client, refusal
from tests.support.identity import current, external_ids, facts, filed, merged, undo

MAIL, PHONE = {"email": "bo@acme.test"}, {"phone": "312-555-0177"}


async def people(kith, *names):
    return [await kith.resolve("crm", name, email=f"{name}@acme.test") for name in names]


async def last_merge(kith, entity):
    return (await kith.query("entity", "merges { nodes { id } }", id=entity))["merges"]["nodes"][0]["id"]


async def test_undoing_gives_each_side_its_own_back_and_later_entries_follow_their_handles(kith):
    ann, bea = await people(kith, "ann", "bea")
    await kith.memorize_many(
        [{"content": f"fact {n}", "entityIds": ids} for n, ids in (("a", [ann]), ("b", [bea]), ("both", [ann, bea]))]
    )
    merge = await merged(kith, ann, bea)
    await kith.memorize("fact by kept id", entityIds=[ann])
    await kith.memorize("fact by absorbed id", entityIds=[bea])
    await kith.memorize("fact by fields", entityFields={"email": "bea@acme.test"})
    await filed(kith, "app", "later", user="u1", email="bea@acme.test")
    await kith.memorize("fact by user", userId="u1")

    assert await undo(kith, merge) == {"undone": True, "kept": {"id": ann}, "absorbed": {"id": bea}}

    assert await facts(kith, ann) == ["fact a", "fact both", "fact by kept id"]
    assert await facts(kith, bea) == ["fact b", "fact both", "fact by absorbed id", "fact by fields", "fact by user"]
    assert (await external_ids(kith, ann), await external_ids(kith, bea)) == (["ann"], ["bea", "later"])
    assert await kith.query("entity", "contactKeys", id=bea) == {"contactKeys": ["bea@acme.test", "user:u1"]}
    assert (await refusal(undo(kith, merge))).code == "CONFLICT"


async def test_a_link_that_was_dropped_is_given_back_too(kith):
    ann, bea = await people(kith, "ann", "bea")
    then = (await kith.memorize("fact", entityIds=[bea], sourceId="s", select="createdAt"))["createdAt"]
    merge = await merged(kith, ann, bea)
    await kith.memorize("fact", entityIds=[], sourceId="s")

    await undo(kith, merge)

    assert [await kith.titles("recall", entityId=each, asOf=then) for each in (ann, bea)] == [[], ["fact"]]
    assert await facts(kith, bea) == []


async def test_an_undone_pair_is_never_merged_automatically_again(kith):
    by_mail, by_phone = await kith.resolve("mail", "1", **MAIL), await kith.resolve("calls", "1", **PHONE)
    await undo(kith, await last_merge(kith, await kith.resolve("crm", "bridge", **MAIL, **PHONE)))

    await kith.resolve("crm", "bridge", **MAIL, **PHONE, note="sent again")
    await kith.resolve("crm", "another bridge", **MAIL, **PHONE)
    await kith.resolve("calls", "1", **PHONE, **MAIL)
    third = await kith.resolve("tax", "1", ssn="536-22-8726")
    await merged(kith, third, by_phone)
    await kith.resolve("hr", "1", ssn="536-22-8726", **MAIL)
    await kith.resolve("mail", "1", ssn="536-22-8726", **MAIL)

    assert await current(kith, by_mail) != await current(kith, by_phone) == third
    await merged(kith, by_mail, by_phone)
    assert await current(kith, by_phone) == await current(kith, by_mail)


async def test_a_third_entity_cannot_bridge_an_undone_pair_inside_one_batch(kith):
    ann, bea = await people(kith, "ann", "bea")
    await undo(kith, await merged(kith, ann, bea))
    data = [PHONE, PHONE | {"email": "ann@acme.test"}, PHONE | {"email": ["ann@acme.test", "bea@acme.test"]}]

    inputs = [{"sourceName": "web", "externalId": str(n), "data": each} for n, each in enumerate(data)]
    await kith.mutate("resolveMany", "isNew", inputs=inputs)

    assert await current(kith, ann) != await current(kith, bea)


async def test_a_user_id_sent_again_does_not_redo_the_merge_that_it_caused(kith):
    await kith.memorize("fact", userId="u1")
    own = await kith.resolve("app", "1", **MAIL)
    users = (await filed(kith, "app", "1", user="u1", **MAIL))["entity"]["id"]
    await undo(kith, await last_merge(kith, users))

    assert (await filed(kith, "app", "1", user="u1", **MAIL))["entity"]["id"] == own != users


async def test_a_record_moves_out_with_the_entries_written_through_it_and_stays_out(kith):
    home = await kith.resolve("crm", "1", name="Bo Lee", **MAIL)
    wrong = (await filed(kith, "calls", "1", **MAIL, **PHONE))["recordId"]
    await kith.memorize("fact by id", entityIds=[home])
    await kith.memorize("fact by phone", entityFields=PHONE)

    new = (await kith.mutate("moveRecord", "id", id=wrong))["id"]

    assert (await facts(kith, home), await facts(kith, new)) == (["fact by id"], ["fact by phone"])
    assert await kith.resolve("calls", "1", **MAIL, **PHONE, name="Bo Lee") == new != await current(kith, home)
    assert (await refusal(kith.mutate("moveRecord", "id", id=wrong, toEntityId=new))).code == "CONFLICT"
    [cy] = await people(kith, "cy")
    assert await kith.mutate("moveRecord", "id", id=wrong, toEntityId=cy) == {"id": cy}
    assert await external_ids(kith, cy) == ["1", "cy"]


async def test_a_record_that_was_moved_stays_where_it_was_put_when_the_merge_is_undone(kith):
    ann, cy = await people(kith, "ann", "cy")
    bea = await filed(kith, "crm", "bea", email="bea@acme.test")
    merge = await merged(kith, ann, bea["entity"]["id"])
    await kith.mutate("moveRecord", "id", id=bea["recordId"], toEntityId=cy)
    await merged(kith, ann, cy)

    await undo(kith, merge)

    assert await external_ids(kith, ann) == ["ann", "bea", "cy"]
    assert await kith.query("entity", "fields", id=bea["entity"]["id"]) == {"fields": {}}


async def test_after_a_split_neither_side_quotes_the_other(kith, gateway):
    first = await filed(kith, "crm", "1", name="Robert Quill", **MAIL)
    home = await kith.resolve("mail", "1", name="Bob Quill", **MAIL)

    await kith.mutate("moveRecord", "id", id=first["recordId"])

    [record] = (await kith.query("entity", "records { nodes { reasons { other } } }", id=home))["records"]["nodes"]
    assert record == {"reasons": [{"other": "bo@acme.test"}, {"other": "Quill"}]}


async def test_corrections_need_manage_and_stay_in_their_organization(kith, stranger):
    ann, bea = await people(kith, "ann", "bea")
    merge, record = await merged(kith, ann, bea), (await filed(kith, "web", "1", email="ann@acme.test"))["recordId"]
    agent = await kith.key(name="agent", permissions=["READ", "WRITE", "RECORDS"])
    [theirs] = await people(stranger, "cy")

    for client, code in ((agent, "FORBIDDEN"), (stranger, "NOT_FOUND")):
        assert (await refusal(undo(client, merge))).code == code
        assert (await refusal(client.mutate("moveRecord", "id", id=record))).code == code
    assert (await refusal(kith.mutate("moveRecord", "id", id=record, toEntityId=theirs))).code == "NOT_FOUND"
    assert await stranger.query("record", "id", id=record) is None


@pytest.mark.parametrize("seed", range(2))
async def test_no_order_of_memorize_merge_and_undo_loses_or_duplicates_an_entry(kith, seed):
    chance, names = random.Random(seed), ["ann", "bea", "cy", "di", "ed", "flo"]
    ids = dict(zip(names, await people(kith, *names), strict=True))
    merged_into, standing, written = {}, {}, {}

    def root(name):
        return root(merged_into[name]) if name in merged_into else name

    async def check(*touched):
        for name in {root(each) for each in touched}:
            expected = sorted(title for title, about in written.items() if name in map(root, about))
            assert await facts(kith, ids[name]) == expected
            assert await external_ids(kith, ids[name]) == [each for each in names if root(each) == name]

    async def take_back():
        merge = chance.choice(list(standing))
        await undo(kith, merge)
        absorbed = standing.pop(merge)
        await check(merged_into.pop(absorbed), absorbed)

    for step in range(26):
        one, two = chance.sample(names, 2)
        if chance.random() < 0.5:
            links, about = chance.choice(
                [
                    ({"entityIds": [ids[one]]}, {one}),
                    ({"entityIds": [ids[one], ids[two]]}, {one, two}),
                    ({"entityFields": {"email": f"{one}@acme.test"}}, {one}),
                    (
                        {"entityFields": {"email": f"{one}@acme.test", "step": step}, "entityIds": [ids[two]]},
                        {one, two},
                    ),
                ]
            )
            title = f"fact {chance.randrange(step + 1)}"
            await kith.memorize(title, sourceId=title, **{"entityIds": [], "entityFields": None} | links)
            written[title] = about
        elif root(one) != root(two):
            standing[await merged(kith, ids[one], ids[two])] = root(two)
            merged_into[root(two)] = root(one)
            await check(one)
        else:
            await take_back()
    while standing:
        await take_back()
    await check(*names)


async def test_writes_that_race_merges_and_undos_all_land(kith, second_gateway):
    other = Client(second_gateway.http, kith.secret)
    names = ["ann", "bea", "cy"]
    ann, bea, cy = ids = await people(kith, *names)

    async def churn():
        for _ in range(3):
            for merge in [await merged(kith, bea, cy), await merged(kith, ann, bea)]:
                await undo(kith, merge)

    async def write(name, entity):
        for n in range(12):
            link = {"entityIds": [entity]} if n % 2 else {"entityFields": {"email": f"{name}@acme.test", "n": n}}
            await other.memorize(f"fact {name} {n}", **link)

    await asyncio.gather(churn(), *map(write, names, ids))

    for name, entity in zip(names, ids, strict=True):
        assert await facts(kith, entity) == sorted(f"fact {name} {n}" for n in range(12))
