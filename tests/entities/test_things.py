"""Projects, products and places as entities."""

import pytest

from harness.client import refusal
from tests.support.identity import current, filed, merged, undo

APOLLO = {"type": "project", "name": "Apollo"}


async def resolved(kith, external_id, **data):
    return (await filed(kith, "crm", external_id, select="entity { id kind type label }", **data))["entity"]


async def test_the_same_type_and_folded_name_is_the_same_thing_wherever_it_is_named(kith):
    thing = await resolved(kith, "1", Type="Project", Name="Café Apollo", status="late")
    await kith.memorize("It ships in May.", title="May", entityFields={"type": "project", "name": "cafe-apollo"})
    await kith.memorize("It costs $5.", title="Price", entityFields={"type": "product", "name": "Café Apollo"})

    assert (thing["kind"], thing["type"], thing["label"]) == ("THING", "project", "Café Apollo")
    assert await kith.titles("recall", fields={"type": "project", "name": "CAFE APOLLO"}) == ["May"]
    assert await kith.titles("recall", fields={"type": "project", "name": "Café Apolo"}) == []
    assert await kith.query("entities", "totalCount", kind="THING", q="cafe") == {"totalCount": 2}
    assert await kith.query("entities", "nodes { id }", type="Project") == {"nodes": [{"id": thing["id"]}]}


async def test_things_match_no_company_and_no_similar_name(kith):
    records = [
        {"company": "Acme Inc"},
        *({"type": "product", "name": n} for n in ("Acme Inc", "C", "C++", "C#", "Test")),
    ]
    entities = [await resolved(kith, str(number), **data) for number, data in enumerate(records)]

    assert len({each["id"] for each in entities}) == len(records)
    assert [each["label"] for each in entities[1:]] == [each["name"] for each in records[1:]]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        ({"type": "customer", "name": "Acme Inc"}, "ORGANIZATION"),
        ({"type": "product", "name": "Ann Lee", "email": "ann@example.com"}, "PERSON"),
        ({"type": "product", "name": "Ann Lee", "company": "Acme"}, "PERSON"),
        ({"type": "product", "name": "Ann Lee", "user": "ann"}, "PERSON"),
        ({"type": "place", "name": "Leeds depot", "address": "1 Mill Lane", "kind": "THING"}, "THING"),
    ],
)
async def test_a_type_column_alone_makes_no_person_or_company_a_thing(kith, data, kind):
    assert (await resolved(kith, "1", **data))["kind"] == kind


async def test_a_callers_own_type_needs_the_kind_and_a_name(kith):
    summit = {"kind": "thing", "type": "Trade Show", "name": "Spring summit"}
    entry = await kith.memorize("We have stand 12.", select="entities { kind type }", entityFields=summit)

    assert entry["entities"] == [{"kind": "THING", "type": "trade_show"}]
    assert "`name`" in (await refusal(resolved(kith, "1", kind="THING", type="event"))).message
    assert "user" in (await refusal(resolved(kith, "1", kind="THING", user="ann", **APOLLO))).message


async def test_a_record_renames_its_thing_and_stays_a_things(kith):
    thing = await resolved(kith, "1", **APOLLO)

    renamed = await resolved(kith, "1", type="project", name="Artemis", phone="+13125550177")
    assert renamed == thing | {"label": "Artemis"}
    assert (await resolved(kith, "1", first_name="Ann", last_name="Lee"))["id"] != thing["id"]


async def test_merged_things_answer_to_both_names_until_the_merge_is_undone(kith):
    kept, absorbed = await resolved(kith, "1", **APOLLO), await resolved(kith, "2", type="product", name="Moonshot")
    merge = await merged(kith, kept["id"], absorbed["id"])
    assert (await resolved(kith, "3", type="product", name="moonshot"))["id"] == kept["id"]

    await undo(kith, merge)
    assert (await resolved(kith, "4", type="product", name="MOONSHOT"))["id"] == absorbed["id"]
    assert await current(kith, kept["id"]) == kept["id"]


async def test_a_link_to_a_thing_saves_no_entry_from_its_persons_erasure(kith):
    thing = await resolved(kith, "1", **APOLLO)
    await kith.memorize("She finds it stressful.", title="Hers", userId="ann", entityFields=APOLLO)
    await kith.memorize("He leads it.", title="His", userId="bo", entityFields=APOLLO)
    await kith.memorize("It ships in May.", title="Its own", entityFields=APOLLO)

    await kith.mutate("erasePerson", "__typename", userId="ann")
    assert await kith.titles() == ["Its own", "His"]
    await kith.mutate("eraseEntity", "__typename", id=thing["id"])
    assert await kith.titles() == ["His"]
