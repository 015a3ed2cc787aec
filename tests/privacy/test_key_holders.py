"""Notes and conversations stay with the person who held their key when they were made."""

import json

import pytest

from harness.notebooks import ANN, BO, Notebook
from tests.support.identity import merged, undo

OLD, NEW = ANN, BO


async def seen(kith, entity):
    """Whether the word `asthma` is in a person's briefing, and in their export."""
    briefings = [
        await kith.query("briefing", "text", agent="desk", entityId=entity, question=q) for q in (None, "ill?")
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
