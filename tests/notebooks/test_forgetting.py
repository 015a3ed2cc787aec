from datetime import UTC, datetime, timedelta

import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook


async def test_a_deleted_note_is_gone_from_everywhere_but_the_transcript(kith, desk, gateway):
    conversation = await desk.start(ANN, "I keep a wombat")
    note = await desk.note("Keeps a wombat", ANN, conversationId=conversation)
    reread = await desk.start()
    await kith.mutate("correctNote", "id", id=note, content="Keeps a large wombat")
    assert await desk.recall("wombat", ANN) == ["Keeps a large wombat"]
    assert await gateway.holders_of("wombat", kith.org) == {"Turn", "Note", "Passage", "REREAD"}

    await kith.mutate("deleteNote", id=note)

    assert await gateway.holders_of("wombat", kith.org) == {"Turn"}
    assert await desk.recall("wombat", ANN) == await desk.sheets() == await desk.listed() == []
    assert await kith.query("conversation", "reread { id }", id=reread) == {"reread": []}
    assert (await refusal(kith.mutate("deleteNote", id=note))).code == "NOT_FOUND"


async def test_forgetting_a_contact_takes_the_unreadable_notes_too_but_counts_only_the_readable(kith, desk):
    other = Notebook(kith, "other")
    await desk.note("Hidden", ANN, conversationId=await desk.start(audience="clinic"))
    await other.note("Other agent's", ANN)
    sales = await kith.key(audiences=["sales"])

    def forget(key):
        return sales.mutate("forgetContact", "notesDeleted", agent="desk", contactKey=key)

    assert (await refusal(forget(ANN))).code == "NOT_FOUND"
    await desk.note("Open", ANN)
    assert (await refusal(forget("(555) 010-1234"))).code == "NOT_FOUND"
    assert await desk.listed() == ["Open", "Hidden"]

    assert await forget(ANN) == {"notesDeleted": 1}
    assert (await desk.listed(), await other.listed()) == ([], ["Other agent's"])
    assert await kith.query("conversations", "totalCount") == {"totalCount": 1}


async def test_a_wipe_takes_all_of_one_persons_notes_and_nobody_elses(kith, desk, gateway):
    other = Notebook(kith, "other")
    many = [{"agent": "desk", "scope": "PER_CONTACT", "contactKey": ANN, "content": f"Wombat {n}"} for n in range(250)]
    await kith.mutate("addNotes", "id", inputs=many)
    await other.note("Wombat", ANN)
    await desk.note("Wombat before the call", scope="PER_SESSION", sessionKey="ann's call")
    await desk.start(ANN, sessionKey="ann's call")
    await desk.start(BO, sessionKey="bo's call")
    await desk.note("Wombat in the call", scope="PER_SESSION", sessionKey="ann's call")
    kept = ["Bo's", "Bo's call", "Business"]
    await desk.note(kept[0], BO)
    await desk.note(kept[1], scope="PER_SESSION", sessionKey="bo's call")
    await desk.note(kept[2])
    await kith.memorize("An entry", entityFields={"phone": ANN})
    bound = await kith.key(agent="other", permissions=["MANAGE"])

    receipt = await bound.mutate(
        "wipeContact", "notesDeleted conversationsLeft entriesLeft advice", contactKey="(555) 010-1234"
    )

    assert "Erasing" in receipt.pop("advice")
    assert receipt == {"notesDeleted": 253, "conversationsLeft": 1, "entriesLeft": 1}
    assert await gateway.holders_of("wombat", kith.org) == set()
    assert await desk.listed() == kept[::-1]


async def test_a_wipe_can_keep_to_one_agent_and_leaves_no_key_behind(kith, desk, gateway):
    other = Notebook(kith, "other")
    await desk.note("Mine", ANN)
    await other.note("Theirs", ANN)

    await kith.mutate("wipeContact", "notesDeleted", contactKey=ANN, agent="desk")
    assert (await desk.listed(), await other.listed()) == ([], ["Theirs"])

    await kith.mutate("wipeContact", "notesDeleted", contactKey=ANN)
    assert await gateway.holders_of("5550101234", kith.org) == set()
    log = await kith.query("auditLog", "totalCount nodes { action by subjectId }", filter={"action": "wipe_contact"})
    assert log == {"totalCount": 2, "nodes": [{"action": "wipe_contact", "by": "tester", "subjectId": None}] * 2}


@pytest.mark.parametrize("key", ["", "  ", "+", "anonymous"])
async def test_a_blank_key_wipes_nothing(kith, desk, key):
    await desk.note("Kept", ANN)

    assert (await refusal(kith.mutate("wipeContact", "notesDeleted", contactKey=key))).code == "INVALID"
    assert await desk.listed() == ["Kept"]


async def test_forgetting_needs_manage(kith, desk):
    note, agent = await desk.note("Kept", ANN), await kith.key(agent="desk")

    for call in (
        agent.mutate("deleteNote", id=note),
        agent.mutate("correctNote", "id", id=note, content="x"),
        agent.mutate("forgetContact", "notesDeleted", contactKey=ANN),
        agent.mutate("wipeContact", "notesDeleted", contactKey=ANN),
        agent.mutate("erasePerson", "notesDeleted", contactKey=ANN),
        agent.query("auditLog", "totalCount"),
    ):
        assert (await refusal(call)).code == "FORBIDDEN"


@pytest.mark.usefixtures("whole_store")
async def test_an_expired_note_is_hidden_at_once_and_then_deleted(kith, desk, gateway, clock):
    await desk.note("Kept", ANN)
    ends = datetime.now(UTC) + timedelta(minutes=1)
    brief = {"agent": "desk", "scope": "PER_CONTACT", "content": "Brief wombat PIN 4821", "expiresAt": ends.isoformat()}
    await kith.mutate("addNotes", "id", inputs=[brief | {"contactKey": key} for key in (ANN, BO)])
    clock.advance(minutes=1)

    assert await desk.listed() == await desk.recall("wombat", ANN) == await desk.reread() == ["Kept"]
    assert await desk.sheets() == [ANN]
    sheet = await kith.query("sheet", "noteCount redactions", agent="desk", contactKey=ANN)
    assert sheet == {"noteCount": 1, "redactions": 0}
    await gateway.services.notebooks.retention.sweep()
    assert await gateway.holders_of("wombat", kith.org) == set()
    assert await kith.query("sheet", "noteCount", agent="desk", contactKey=ANN) == {"noteCount": 1}


@pytest.mark.usefixtures("whole_store")
async def test_retention_deletes_only_the_kinds_that_have_a_period(kith, desk, gateway):
    ended, still_open = await desk.start(ANN, "Said long ago"), await desk.start(ANN, "Still talking")
    await gateway.services.notebooks.jobs.run(kith.org, await desk.end(ended))
    await desk.note("Person", ANN)
    await desk.note("Working", scope="PER_SESSION", sessionKey="s")
    await desk.note("Business")

    async def after(**periods):
        await kith.mutate("configureOrganization", "id", settings=periods)
        await gateway.services.notebooks.retention.sweep()
        turns = [
            await kith.query("conversation", "turns { totalCount nodes { text } }", id=each)
            for each in (ended, still_open)
        ]
        return await desk.listed(), [(each["turns"]["totalCount"], len(each["turns"]["nodes"])) for each in turns]

    assert await after(workingNoteDays=1e-8, personNoteDays=30, transcriptDays=30) == (
        ["Business", "Person"],
        [(1, 1), (1, 1)],
    )
    assert await after(personNoteDays=1e-8, transcriptDays=1e-8) == (["Business"], [(0, 0), (1, 1)])
