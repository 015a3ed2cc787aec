"""Every kind of forgetting makes a scrub due, for its own organization to see."""

import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook
from kith.auth.repository import unfinished
from kith.core.ids import new_id
from kith.db import scrub_marks

pytestmark = pytest.mark.usefixtures("whole_store")


async def expire(kith, gateway):
    await kith.mutate("configureOrganization", "id", settings={"personNoteDays": 1e-9})
    await gateway.services.notebooks.retention.sweep()


async def outgrow_revisions(kith):
    for n in range(11):
        assert await kith.query("scrubDue") is False
        await kith.mutate("writePage", "key", key="plan", content=f"Plan {n}.")


FORGETTING = {
    "deleteNote": lambda kith, held: kith.mutate("deleteNote", id=held["note"]),
    "correctNote": lambda kith, held: kith.mutate("correctNote", "id", id=held["note"], content="Has a cat."),
    "forgetContact": lambda kith, _: kith.mutate("forgetContact", "scrubDue", agent="desk", contactKey=ANN),
    "wipeContact": lambda kith, _: kith.mutate("wipeContact", "scrubDue", contactKey=ANN),
    "erasePerson": lambda kith, _: kith.mutate("erasePerson", "scrubDue", contactKey=ANN),
    "purgeEntry": lambda kith, held: kith.mutate("purgeEntry", "id", id=held["entry"]),
    "deletePage": lambda kith, _: kith.mutate("deletePage", key="plan"),
    "purgePageRevisions": lambda kith, _: kith.mutate("purgePageRevisions", key="plan"),
    "writePage": lambda kith, _: outgrow_revisions(kith),
    "retention": lambda kith, held: expire(kith, held["gateway"]),
}


@pytest.fixture
async def held(kith, gateway):
    await kith.mutate("writePage", "key", key="plan", content="A plan.")
    entry = await kith.memorize("Renews in March.", select="id")
    return {"note": await Notebook(kith).note("Has a dog.", ANN), "entry": entry["id"], "gateway": gateway}


@pytest.mark.parametrize("kind", FORGETTING)
async def test_forgetting_makes_a_scrub_due_and_no_other_organization_can_tell(kind, kith, stranger, held):
    assert await kith.query("scrubDue") is False

    result = await FORGETTING[kind](kith, held)

    assert result != {"scrubDue": False}
    assert await kith.query("scrubDue") is True
    assert await stranger.query("scrubDue") is False
    assert await stranger.mutate("erasePerson", "scrubDue", contactKey=ANN, dryRun=True) == {"scrubDue": False}


async def test_what_forgets_nothing_makes_no_scrub_due(kith, held):
    await kith.mutate("writePage", "key", key="plan", content="A plan.")
    await kith.mutate("correctNote", "id", id=await Notebook(kith).note("Open at 9."), rememberAlways=True)
    await kith.mutate("erasePerson", "scrubDue", contactKey=ANN, dryRun=True)
    await refusal(kith.mutate("forgetContact", "scrubDue", agent="desk", contactKey=BO))

    assert await kith.query("scrubDue") is False


async def test_a_wipe_does_not_tell_whether_there_were_notes_that_the_caller_cannot_read(kith):
    assert await kith.mutate("wipeContact", "notesDeleted scrubDue", contactKey=BO) == {
        "notesDeleted": 0,
        "scrubDue": True,
    }


async def test_only_a_manager_may_ask(kith):
    reader = await kith.key(permissions=["READ", "WRITE"])
    assert (await refusal(reader.query("scrubDue"))).code == "FORBIDDEN"


async def test_deleting_an_organization_leaves_its_mark_behind(kith, gateway):
    await gateway.services.organizations.delete(kith.org)

    assert await scrub_marks.due(gateway.database, kith.org)


async def test_what_is_forgotten_after_a_scrub_began_leaves_another_due(kith, gateway):
    other = await gateway.organization()
    for each in (kith, other):
        await each.mutate("wipeContact", "scrubDue", contactKey=ANN)
    began_with = await scrub_marks.standing(gateway.database)
    await kith.mutate("wipeContact", "scrubDue", contactKey=BO)

    await scrub_marks.clear(gateway.database, began_with)

    assert [await each.query("scrubDue") for each in (kith, other)] == [True, False]


async def test_an_import_that_slept_through_a_scrub_cannot_go_on(gateway):
    org, holder = new_id("org"), unfinished.Lease(gateway.database)
    await holder.take(gateway.database, org, org)
    await holder.hold(org, gateway.database)

    await scrub_marks.clear(gateway.database, [])

    with pytest.raises(unfinished.TakenOver):
        await holder.hold(org, gateway.database)
    await gateway.services.organizations.delete(org)


async def test_what_an_import_clears_away_of_an_interrupted_deletion_makes_one_due(gateway):
    org, holder = new_id("org"), unfinished.Lease(gateway.database)
    await holder.take(gateway.database, org, org)
    await holder.empty(org)
    assert not await scrub_marks.due(gateway.database, org)

    await gateway.cypher("CREATE (:Agent {org: $org, name: 'left'})", org=org)
    await holder.empty(org)

    assert await scrub_marks.due(gateway.database, org)
    await holder.discard(org)
