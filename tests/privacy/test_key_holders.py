"""Notes and conversations stay with the person who held their key when they were made."""

import json

import pytest

from harness.notebooks import ANN, BO, Notebook
from kith.backup.service.upgrades import upgrade
from tests.support.identity import merged, undo

OLD, NEW = ANN, BO
GAIL = {"name": "Gail Ames", "dob": "1970-01-02"}


async def seen(kith, entity):
    """Whether the word `asthma` is in a person's briefing, and in their export."""
    briefings = [
        await kith.query("briefing", "text", agent="desk", entityId=entity, question=q) for q in (None, "asthma?")
    ]
    assert len({"asthma" in each["text"] for each in briefings}) == 1
    return "asthma" in briefings[0]["text"], "asthma" in json.dumps(await kith.query("exportPerson", entityId=entity))


@pytest.mark.parametrize(
    "order", ["note gail leaves hugo", "gail note leaves hugo", "gail note hugo leaves", "gail note both"]
)
@pytest.mark.parametrize("new", [NEW, None], ids=["to another number", "to none"])
async def test_a_note_follows_its_person_when_her_number_goes_to_another(kith, gateway, order, new):
    desk = Notebook(kith)
    gail = {"sourceName": "crm", "externalId": "g", "data": {"name": "Gail Ames", "phone": OLD, "dob": "1970-01-02"}}
    hugo = {"sourceName": "crm", "externalId": "h", "data": {"name": "Hugo Best", "phone": OLD}}
    moved = gail | {"data": gail["data"] | {"phone": new}}
    batches = {"gail": [gail], "hugo": [hugo], "leaves": [moved], "both": [hugo, moved]}
    for step in order.split():
        if step == "note":
            await desk.note("Has asthma", OLD, conversationId=await desk.start(OLD, "I have asthma"))
        else:
            await kith.mutate("resolveMany", "isNew", inputs=batches[step])
    her, him = [(await kith.mutate("resolve", "entity { id }", input=each))["entity"]["id"] for each in (moved, hugo)]

    assert (await seen(kith, her), await seen(kith, him)) == ((True, True), (False, False))
    assert await desk.reread(OLD) == await desk.recall("asthma", OLD) == await desk.listed(contactKey=OLD) == []
    await kith.resolve("crm", "g", **gail["data"] | {"phone": NEW})
    assert await desk.reread(NEW) == await desk.recall("asthma", NEW) == ["Has asthma"]
    assert await gateway.breaches(kith.org) == []
    await kith.mutate("eraseEntity", "entityId", id=her)
    assert await gateway.holders_of("asthma", kith.org) == set()


async def test_what_was_noted_under_a_shared_key_is_reported_and_becomes_nobodys(kith, gateway):
    desk = Notebook(kith)
    karl, ines = [await kith.resolve("crm", name, name=f"{name} Roth", phone=OLD) for name in ("Karl", "Ines")]
    note = await desk.note("Has asthma", OLD)

    export = await kith.query("exportPerson", entityId=karl)
    receipt = await kith.mutate("eraseEntity", "notesDeleted notesLeft advice", id=karl)

    assert export["left"] == [{"kind": "note", "subject_id": note, "reason": "shared_key"}]
    assert (receipt["notesDeleted"], receipt["notesLeft"]) == (0, 1)
    assert all("remain under a shared key" in each["advice"] for each in (export, receipt))
    assert await seen(kith, ines) == (False, False)
    assert (await desk.reread(OLD), await desk.recall("asthma", OLD)) == ([], [])
    assert await desk.listed(contactKey=OLD) == ["Has asthma"]
    await kith.mutate("eraseEntity", "entityId", id=ines)
    assert await gateway.holders_of(OLD, kith.org) == await gateway.holders_of("asthma", kith.org) == set()


async def test_a_note_from_before_a_key_was_shared_stays_its_persons_through_a_merge_and_its_undoing(kith):
    desk = Notebook(kith)
    ines = await kith.resolve("crm", "1", name="Ines Roth", phone=OLD)
    await desk.note("Has asthma", OLD)
    karl = await kith.resolve("crm", "2", name="Karl Roth", phone=OLD)

    merge = await merged(kith, karl, ines)
    assert await desk.reread(OLD) == ["Has asthma"]
    await undo(kith, merge)

    assert (await seen(kith, ines), await seen(kith, karl)) == ((True, True), (False, False))
    await kith.mutate("eraseEntity", "entityId", id=karl)
    assert await desk.reread(OLD) == ["Has asthma"]


async def test_a_note_from_before_any_record_is_not_given_to_whichever_housemate_is_imported_first(kith):
    await Notebook(kith).note("Has asthma", OLD)

    both = [await kith.resolve("crm", name, name=f"{name} Roth", phone=OLD) for name in ("Karl", "Ines")]

    assert [await seen(kith, each) for each in both] == [(False, False)] * 2


async def test_a_reused_record_id_leaves_the_notes_with_the_earlier_person(kith):
    kim = await kith.resolve("pos", "7", name="Kim Ash", email="kim@ash.test", phone=OLD)
    await Notebook(kith).note("Has asthma", OLD)

    lou = await kith.resolve("pos", "7", name="Lou Birch", email="lou@birch.test", phone=NEW)

    assert (await seen(kith, kim), await seen(kith, lou)) == ((True, True), (False, False))


async def test_a_number_with_two_spellings_is_erased_in_both(kith, gateway):
    her = await kith.resolve("crm", "1", name="Lia Souza", phone="+55 41 98765-2310")
    await Notebook(kith).note("Has asthma", "whatsapp:+554187652310")
    await kith.memorize("Ring 41 8765-2310")

    assert await seen(kith, her) == (True, True)
    await kith.mutate("eraseEntity", "entityId", id=her)
    assert await gateway.holders_of("asthma", kith.org) == await gateway.holders_of("8765-2310", kith.org) == set()


@pytest.fixture
def desk(kith):
    return Notebook(kith)


async def exported(kith, **who):
    return json.dumps(await kith.query("exportPerson", **who))


@pytest.fixture
async def gail(kith, desk):
    """She has moved to another number, after an entry was linked to her by the old one."""
    await kith.resolve("crm", "g", **GAIL, phone=ANN)
    await desk.note("Takes insulin", ANN)
    await kith.memorize("Has asthma", entityFields={"phone": ANN})
    return await kith.resolve("crm", "g", **GAIL, phone=BO)


async def test_raw_fields_do_not_keep_her_notes_under_a_number_that_she_gave_up(desk, gail):
    assert (await desk.reread(ANN), await desk.reread(BO)) == ([], ["Takes insulin"])


async def test_the_next_holder_of_a_number_is_not_briefed_with_her_memories(kith, gail):
    await kith.resolve("crm", "h", name="Hugo Best", phone=ANN)

    assert "asthma" not in (await kith.query("briefing", "text", fields={"phone": ANN}))["text"]


async def test_what_is_memorized_by_the_next_holders_number_is_not_hers(kith, gail):
    await kith.resolve("crm", "h", name="Hugo Best", phone=ANN)

    await kith.memorize("Has gout", entityFields={"phone": ANN})

    assert "gout" not in await exported(kith, entityId=gail)


async def test_a_mistyped_number_does_not_carry_off_a_strangers_notes(kith, desk):
    await desk.note("Has asthma", ANN, conversationId=await desk.start(ANN, "This is Ann. I have asthma."))

    await kith.resolve("crm", "h", name="Hugo Best", phone=ANN)
    hugo = await kith.resolve("crm", "h", name="Hugo Best", phone="+15550101243")

    assert ("asthma" in await exported(kith, entityId=hugo), await desk.reread(ANN)) == (False, ["Has asthma"])


async def test_notes_do_not_follow_a_person_to_a_desks_address(kith, desk):
    await kith.resolve("crm", "g", **GAIL, email="gail@home.test", work_email="info@acme.test")
    await desk.note("Has asthma", "gail@home.test")

    await kith.resolve("crm", "g", **GAIL, work_email="info@acme.test")

    assert await desk.reread("info@acme.test") == []


async def test_what_others_said_from_a_desks_address_is_not_in_one_persons_export(kith, desk):
    david = await kith.resolve("crm", "1", name="David Lindqvist", email="frontoffice@clinic.test")
    await desk.start("frontoffice@clinic.test", "This is Rosa Ramirez. I have asthma.")

    assert "asthma" not in await exported(kith, entityId=david)


async def test_a_working_note_under_a_session_key_of_two_callers_is_not_the_later_ones(kith, desk):
    await desk.note("Has asthma", scope="PER_SESSION", sessionKey="line-1")
    await desk.start(ANN, "Hello", sessionKey="line-1")
    await desk.start(BO, "Hello", sessionKey="line-1")

    assert "asthma" not in await exported(kith, contactKey=BO)


async def test_erasing_by_a_number_that_she_gave_up_is_not_a_bare_zero(kith, desk):
    await kith.resolve("crm", "g", **GAIL, phone=ANN)
    await desk.note("Has asthma", ANN)
    await kith.resolve("crm", "g", **GAIL, phone=BO)

    receipt = await kith.mutate("erasePerson", "notesDeleted advice", contactKey=ANN)

    assert receipt["notesDeleted"] or receipt["advice"]


async def test_an_upgrade_keeps_the_numbers_that_were_read_in_an_earlier_region(kith, gateway, desk):
    await kith.mutate("configureOrganization", "id", settings={"region": "GB"})
    gail = await kith.resolve("crm", "g", **GAIL, phone="020 7946 0958")
    await desk.note("Has asthma", "+442079460958")
    await kith.mutate("configureOrganization", "id", settings={"region": "US"})
    assert "asthma" in await exported(kith, entityId=gail)

    [organization] = [each for each in await gateway.services.organizations.every() if each.id == kith.org]
    await upgrade(gateway.database, organization, ["0011_erasure"])

    assert "asthma" in await exported(kith, entityId=gail)
