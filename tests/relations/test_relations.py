"""Stating, ending and reading relations, and what merges and erasure do to them."""

from itertools import pairwise

from harness.client import refusal
from tests.support.identity import merged, undo
from tests.support.relations import RELATION, company, people, relate, relations, triples
from tests.support.streams import events


async def test_a_relation_is_read_from_both_ends_and_stated_once(kith):
    [bo], acme = await people(kith, "Bo Diaz"), await company(kith, "Acme")
    made = await relate(kith, bo, "Works at", acme, select=RELATION, agent="sales", role="buyer")

    assert (made["type"], made["role"], made["origin"], made["statedBy"]) == ("works_at", "buyer", "STATED", "sales")
    assert await relate(kith, bo, "worksAt", acme, role="buyer") == made["id"]
    assert await relations(kith, bo) == await relations(kith, acme) == [made]
    assert await relations(kith, bo, "direction: INCOMING") == await relations(kith, bo, 'type: "family"') == []
    assert await kith.query("node", "... on Relation { type }", id=made["id"]) == {"type": "works_at"}


async def test_ends_are_named_by_user_id_or_fields(kith):
    [bo] = await people(kith, "Bo Diaz")
    made = await relate(kith, {"userId": "u1"}, "mentors", {"fields": {"email": "bo.diaz@gmail.com"}}, select=RELATION)

    assert made["object"]["id"] == bo
    assert (await kith.query("entity", "userIds", id=made["subject"]["id"]))["userIds"] == ["u1"]


async def test_bad_relations_are_refused_and_store_nothing(kith, stranger):
    (bo, ana), [foreign] = await people(kith, "Bo Diaz", "Ana Ruiz"), await people(stranger, "Cy Young")
    good = {"subject": {"entityId": bo}, "type": "knows", "object": {"entityId": ana}}
    for change, code, field in [
        ({"object": {"entityId": foreign}}, "NOT_FOUND", "object"),
        ({"object": {"entityId": bo}}, "INVALID", "object"),
        ({"subject": {}}, "INVALID", "subject"),
        ({"type": " _ "}, "INVALID", "type"),
        ({"validFrom": "2021-01-01T00:00:00Z", "validUntil": "2020-01-01T00:00:00Z"}, "INVALID", "validUntil"),
    ]:
        refused = await refusal(kith.mutate("relateMany", "id", inputs=[good, good | change]))
        assert (refused.code, refused.extensions["field"], refused.extensions["index"]) == (code, field, 1)
    assert (await refusal(relate(await kith.key(permissions=["READ"]), bo, "knows", ana))).code == "FORBIDDEN"
    assert await relations(kith, bo, "history: true") == []
    theirs = await relate(kith, bo, "knows", ana)
    assert (await refusal(stranger.mutate("endRelation", "id", id=theirs))).code == "NOT_FOUND"


async def test_an_ended_relation_is_found_as_of_its_time(kith):
    [bo], acme, zenith = await people(kith, "Bo Diaz"), await company(kith, "Acme"), await company(kith, "Zenith")
    old = await relate(kith, bo, "works_at", acme, validFrom="2019-03-01T00:00:00Z")
    await relate(kith, bo, "works_at", zenith, validFrom="2022-01-01T00:00:00Z")
    assert (await refusal(kith.mutate("endRelation", "id", id=old, until="2018-01-01T00:00:00Z"))).code == "INVALID"
    ended = await kith.mutate("endRelation", "validUntil", id=old, until="2022-01-01T00:00:00Z")

    assert await kith.mutate("endRelation", "validUntil", id=old) == ended
    assert await triples(kith, bo) == {(bo, "works_at", zenith)}
    assert await triples(kith, bo, 'asOf: "2020-01-01T00:00:00Z"') == {(bo, "works_at", acme)}
    assert await triples(kith, bo, 'asOf: "2018-01-01T00:00:00Z"') == set()
    assert len(await triples(kith, bo, "history: true")) == 2
    await kith.mutate("deleteRelation", id=old)
    assert len(await triples(kith, bo, "history: true")) == 1


async def test_a_merge_repoints_relations_and_its_undo_restores_them(kith):
    carla, monica, raj = await people(kith, "Carla Reyes", "Monica Hall", "Raj Patel")
    await relate(kith, monica, "reports_to", raj)
    await relate(kith, raj, "mentors", monica)
    await relate(kith, carla, "family", monica)
    merge = await merged(kith, carla, monica)
    assert await triples(kith, carla) == {(carla, "reports_to", raj), (raj, "mentors", carla)}

    await relate(kith, monica, "knows", raj)
    await undo(kith, merge)
    assert await triples(kith, carla) == {(carla, "family", monica)}
    assert await triples(kith, raj) == {(monica, "reports_to", raj), (raj, "mentors", monica), (monica, "knows", raj)}


async def test_erasure_and_export_cover_relations(kith):
    bo, ana, raj = await people(kith, "Bo Diaz", "Ana Ruiz", "Raj Patel")
    await relate(kith, ana, "family", bo, role="sister")
    await relate(kith, ana, "knows", raj, role="through bo.diaz@gmail.com")

    assert [each["role"] for each in (await kith.query("exportPerson", entityId=bo))["relations"]] == ["sister"]
    assert await kith.mutate("eraseEntity", "relationsDeleted", id=bo) == {"relationsDeleted": 1}
    assert [each["role"] for each in await relations(kith, ana, "history: true")] == ["through [erased]"]


async def test_the_feed_tells_of_relations_when_asked(kith):
    bo, ana, raj = await people(kith, "Bo Diaz", "Ana Ruiz", "Raj Patel")
    async with events(kith, "action id relation { type }", subjects=["RELATION"], entityId=bo) as stream:
        await relate(kith, ana, "knows", raj)
        made = await relate(kith, ana, "family", bo)
        assert await stream.take(1) == [{"action": "CREATED", "id": made, "relation": {"type": "family"}}]
        await kith.mutate("endRelation", "id", id=made)
        assert (await stream.take(1))[0]["action"] == "UPDATED"
        await kith.mutate("deleteRelation", id=made)
        assert await stream.take(1) == [{"action": "DELETED", "id": made, "relation": None}]


async def test_neighbourhoods_and_paths_are_bounded(kith):
    chain = await people(
        kith, *(f"{name} Okafor{name}" for name in ["Al", "Bea", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal"])
    )
    steps = [await relate(kith, one, "reports_to", other) for one, other in pairwise(chain)]

    async def around(arguments):
        select = f"neighbourhood({arguments}) {{ entities {{ id }} relations {{ id }} truncated }}"
        found = (await kith.query("entity", select, id=chain[2]))["neighbourhood"]
        return {each["id"] for each in found["entities"]}, len(found["relations"]), found["truncated"]

    assert await around("depth: 2") == (set(chain[:5]), 4, False)
    assert await around("depth: 3, direction: OUTGOING") == (set(chain[2:6]), 3, False)
    assert await around("depth: 3, limit: 2") == (set(chain[1:4]), 2, True)
    assert (await refusal(around("depth: 4"))).code == "INVALID"

    async def path(start, goal):
        found = await kith.query("path", "id", fromId=chain[start], toId=chain[goal])
        return found and [each["id"] for each in found]

    assert (await path(0, 6), await path(3, 1), await path(0, 7)) == (steps[:6], [steps[2], steps[1]], None)
    shortcut = await relate(kith, chain[6], "family", chain[0])
    assert await path(0, 7) == [shortcut, steps[6]]
    await kith.mutate("endRelation", "id", id=shortcut)
    assert await path(0, 7) is None
