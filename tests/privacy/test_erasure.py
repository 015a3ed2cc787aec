import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook

RECEIPT = "notesDeleted conversationsDeleted contactsDeleted recordsDeleted entriesDeleted sharedEntryIds"
EMAIL = "zuzana@home.test"


@pytest.fixture
async def household(kith):
    """Zuzana, known under several keys, and a housemate who shares her landline."""
    her = await kith.resolve("crm", "1", name="Zuzana Roe", email=EMAIL, mobile=ANN, home_phone=BO)
    him = await kith.resolve("crm", "2", name="Carl Roe", home_phone=BO)
    absorbed = (await kith.memorize("Zuzana in the app", userId="zuzana7", select="entities { id }"))["entities"][0][
        "id"
    ]
    await kith.mutate("mergeEntities", "id", keepId=her, absorbId=absorbed)
    for wording in ("Zuzana, first wording", "Zuzana, second wording"):
        await kith.memorize(wording, sourceId="s", entityIds=[her])
    shared = await kith.memorize("The boiler was mended", entityIds=[her, him])
    await kith.memorize("Carl's own", entityIds=[him])
    desk, other = Notebook(kith), Notebook(kith, "other")
    conversation = await desk.start(ANN, "This is Zuzana", audience="clinic")
    await desk.note("Zuzana is ill", ANN, conversationId=conversation)
    await desk.note("Zuzana's scan", scope="PER_SESSION", conversationId=conversation)
    await other.note("Zuzana by mail", EMAIL)
    await other.note("Zuzana as a user", "user:zuzana7")
    await desk.note("The landline crackles", BO)
    return {"her": her, "him": him, "absorbed": absorbed, "shared": shared["id"]}


@pytest.mark.parametrize("way", ["entity", "contact key", "user id"])
async def test_erasing_removes_all_that_is_one_persons_alone(kith, gateway, household, way):
    field, named = {
        "entity": ("eraseEntity", {"id": household["absorbed"]}),
        "contact key": ("erasePerson", {"contactKey": "Zuzana@Home.test"}),
        "user id": ("erasePerson", {"userId": "zuzana7"}),
    }[way]
    expected = {
        "notesDeleted": 4,
        "conversationsDeleted": 1,
        "contactsDeleted": 3,
        "recordsDeleted": 2,
        "entriesDeleted": 2,
        "sharedEntryIds": [household["shared"]],
    }

    assert await kith.mutate(field, RECEIPT, **named, dryRun=True) == expected
    assert {"Record", "Entry", "Note", "Turn"} <= await gateway.holders_of("zuzana", kith.org)
    assert await kith.mutate(field, RECEIPT, **named) == expected

    assert await gateway.holders_of("zuzana", kith.org) == await gateway.holders_of("5550101234", kith.org) == set()
    assert [await kith.query("entity", "id", id=household[each]) for each in ("her", "absorbed")] == [None, None]
    assert sorted(await kith.search("anything", entityId=household["him"])) == ["Carl's own", "The boiler was mended"]
    assert await kith.query("entry", "entities { id }", id=household["shared"]) == {
        "entities": [{"id": household["him"]}]
    }
    assert await Notebook(kith).listed() == ["The landline crackles"]
    assert (await refusal(kith.mutate("eraseEntity", "notesDeleted", id=household["her"]))).code == "NOT_FOUND"


async def test_a_shared_number_erases_no_entity(kith, household):
    receipt = await kith.mutate("erasePerson", "notesDeleted entityId", contactKey=BO)

    assert receipt == {"notesDeleted": 1, "entityId": None}
    assert len(await kith.titles()) == 4


async def test_a_person_is_named_in_exactly_one_way(kith, stranger):
    foreign = await stranger.resolve("crm", "1", name="Ann")

    for named in ({}, {"contactKey": ANN, "userId": "u"}, {"contactKey": " "}, {"contactKey": "anonymous"}):
        assert (await refusal(kith.mutate("erasePerson", "notesDeleted", **named))).code == "INVALID"
    assert (await refusal(kith.mutate("eraseEntity", "notesDeleted", id=foreign))).code == "NOT_FOUND"


async def test_an_export_holds_everything_on_one_person_that_the_caller_may_read(kith, household):
    export = await kith.query("exportPerson", contactKey=EMAIL)
    restricted = await (await kith.key(audiences=["sales"])).query("exportPerson", entityId=household["her"])

    assert sorted(export["contact_keys"]) == [ANN, "user:zuzana7", EMAIL]
    assert export["records"][0]["data"]["name"] == "Zuzana Roe"
    assert [
        (each["title"], each["shared"], [old["title"] for old in each["revisions"]]) for each in export["entries"]
    ] == [
        ("Zuzana in the app", False, []),
        ("Zuzana, second wording", False, ["Zuzana, first wording"]),
        ("The boiler was mended", True, []),
    ]
    assert [turn["text"] for each in export["conversations"] for turn in each["turns"]] == ["This is Zuzana"]
    assert len(export["notes"]) == 4
    assert ([note["content"] for note in restricted["notes"]], restricted["conversations"]) == (
        ["Zuzana by mail", "Zuzana as a user"],
        [],
    )
    assert "Carl" not in str(export)
    assert (
        await refusal((await kith.key(permissions=["READ", "MANAGE"])).query("exportPerson", userId="u"))
    ).code == "FORBIDDEN"
