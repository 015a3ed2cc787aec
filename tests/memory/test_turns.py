"""Turns are memories: found at once, sent once, and forgotten with all else."""

import random

import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook
from kith.notebooks.sessions import Session, unseen

CHAT = ("My locker code is under the fern.", "Noted, the fern.", "Which train goes to Ghent?", "The 9:14 from Midi.")


async def test_both_sides_of_a_conversation_are_found_when_it_has_been_handed_over(kith, desk, gateway):
    held = await desk.add(ANN, *CHAT, "我对花生过敏", " ")

    assert (await desk.search("where is the locker code?"))[0] == CHAT[0]
    assert (await desk.search("9:14"))[0] == CHAT[3]
    assert (await desk.search("花生"))[0] == "我对花生过敏"
    assert set(await desk.search("fern", select="source")) == {held}
    assert await gateway.breaches(kith.org) == []


async def test_a_call_is_searchable_only_if_it_asks_or_a_manager_says_so(kith, desk, gateway):
    call = await desk.start(ANN, "I keep bees.")
    await desk.start(ANN, "I keep goats.", searchable=True)
    await desk.add(ANN, "I keep ferrets.", searchable=False)
    assert await desk.search("animals") == ["I keep goats."]

    writer = await kith.key(permissions=["READ", "WRITE"])
    refused = await refusal(writer.mutate("setConversationSearchable", "id", id=call, searchable=True))
    await kith.mutate("setConversationSearchable", "id", id=call, searchable=True)
    assert (refused.code, set(await desk.search("animals"))) == ("FORBIDDEN", {"I keep goats.", "I keep bees."})
    assert await gateway.breaches(kith.org) == []

    await kith.mutate("setConversationSearchable", "id", id=call, searchable=False)
    assert await desk.search("animals") == ["I keep goats."]


async def test_a_history_that_is_sent_again_adds_only_what_is_new(desk):
    first = await desk.add(ANN, *CHAT[:2], sessionKey="s")
    again = [await desk.add(ANN, *said, sessionKey="s") for said in (CHAT, CHAT, CHAT[2:], ("Thanks.", "Any time."))]
    others = [await desk.add(BO, *CHAT, sessionKey="s"), await Notebook(desk.kith, "x").add(ANN, *CHAT, sessionKey="s")]

    assert (again, await desk.transcript(first)) == ([first] * 4, [*CHAT, "Thanks.", "Any time."])
    assert [await desk.transcript(each) for each in others] == [list(CHAT)] * 2


@pytest.mark.parametrize(
    ("known", "sent", "new"),
    [
        ("", "ab", "ab"),
        ("ab", "abab", "ab"),
        ("abcd", "ab", ""),
        ("abcd", "cdef", "ef"),
        ("abcd", "Xcdef", "ef"),
        ("abcd", "abcD", "D"),
        ("abcdD", "abcDef", "ef"),
        ("abcdef", "aBcdefgh", "Bgh"),
        ("cd", "abcdef", "abef"),
        ("abcd", "cx", "cx"),
        ("abcd", "xd", "xd"),
    ],
)
def test_what_is_new_in_a_history_a_window_or_a_rewrite(known, sent, new):
    def digests(letters):
        return Session("secret", "desk", ANN, "s").digests(("contact", letter) for letter in letters)

    assert "".join(sent[place] for place in unseen("".join(digests(known)), digests(sent))) == new


def test_any_mix_of_whole_histories_and_windows_stores_each_turn_once():
    draw, session = random.Random(7), Session("secret", "desk", ANN, "s")
    for _ in range(50):
        said = [("contact", draw.choice(["yes", f"turn {n}"]) if n % 2 else f"turn {n}") for n in range(60)]
        digests, stored, end = session.digests(said), [], 0
        while end < len(said):
            start, end = draw.choice([0, end, max(end - 4, 0)]), end + draw.choice([2, 4])
            stored += [digests[start + place] for place in unseen("".join(stored), digests[start:end])]
        assert stored == digests


async def test_a_pin_at_the_start_of_a_window_is_not_stored_without_its_question(kith, desk, gateway):
    history = ("Hello.", "What is your PIN?", "4 8 2 1", "Thank you.", "Bye.", "Goodbye.")
    await desk.add(ANN, *history[:2], sessionKey="s")
    await desk.add(ANN, *history[2:], sessionKey="s")
    held = await desk.add(ANN, *history[2:], "One more thing.", sessionKey="s")

    assert (len(await desk.transcript(held)), await gateway.holders_of("4 8 2 1", kith.org)) == (7, set())


@pytest.mark.parametrize("way", ["withdraw", "delete", "wipe", "erase", "expire"])
@pytest.mark.usefixtures("whole_store")
async def test_sending_the_history_again_restores_nothing(kith, desk, gateway, clock, way):
    held = await desk.add(ANN, *CHAT[:2], sessionKey="s")
    if way == "withdraw":
        await kith.mutate("withdrawTurn", "advice", id=(await desk.search("locker code", select="memoryId"))[0])
    elif way == "delete":
        await kith.mutate("deleteConversation", "advice", id=held)
    elif way == "expire":
        await gateway.services.notebooks.jobs.run(kith.org, held)
        await kith.mutate("configureOrganization", "id", settings={"transcriptDays": 1})
        clock.advance(days=2)
        await gateway.services.notebooks.retention.sweep()
    else:
        await kith.mutate({"wipe": "wipeContact", "erase": "erasePerson"}[way], "advice", contactKey=ANN)
    assert await desk.search("fern") == []

    await desk.add(ANN, *CHAT, sessionKey="s")

    assert set(await desk.search("fern")) == set(CHAT[2:])
    assert await gateway.breaches(kith.org) == []


async def test_what_was_said_while_memory_was_off_is_never_remembered(kith, desk):
    await desk.add(ANN, "I row.", "Good.", sessionKey="s")
    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=False)
    off = await desk.add(ANN, "I row.", "Good.", *CHAT[:2], sessionKey="s")
    assert await desk.search("rowing") == []
    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=True)

    await desk.add(ANN, "I row.", "Good.", *CHAT, sessionKey="s")

    assert set(await desk.search("fern")) == {"I row.", "Good.", *CHAT[2:]}
    assert (await refusal(kith.mutate("setConversationSearchable", "id", id=off, searchable=True))).code == "CONFLICT"


async def test_a_restricted_conversation_stays_so_when_it_is_continued(kith, desk):
    held = await desk.add(ANN, *CHAT[:2], sessionKey="s")
    await kith.mutate("setConversationAudience", "id", id=held, audience="clinic")
    outsider = Notebook(await kith.key(permissions=["READ", "WRITE"], audiences=["sales"]))

    assert await desk.add(ANN, *CHAT[:2], "Secret.", sessionKey="s") == held
    await outsider.add(ANN, *CHAT[:2], "Secret.", "Open.", sessionKey="s")

    assert await outsider.search("fern") == ["Open."]


@pytest.mark.parametrize("change", ["deleteNote", "correctNote"])
async def test_a_note_takes_the_exchanges_that_it_came_from_out_of_search(kith, desk, gateway, change):
    await desk.line("Their allergies")
    said = ("I'm allergic to peanuts.", "No nuts, then.", *CHAT[2:])
    held = [await desk.add(ANN, *said), await desk.add(ANN, *said[:2])]
    for each in held:
        await gateway.services.notebooks.jobs.run(kith.org, each)
    await desk.add(ANN, "As I said, I'm allergic to peanuts.", "I know.")
    [note] = (await desk.noticed(held[0]))["noted"]

    if change == "deleteNote":
        await kith.mutate(change, id=note["id"])
    else:
        await kith.mutate(change, "id", id=note["id"], content="Allergic to bees.")

    briefing = await kith.query("briefing", "text", agent="desk", contactKey=ANN, question="peanuts or nuts?")
    assert set(await desk.search("peanuts", kinds=["TURN"])) == set(CHAT[2:])
    assert ("nuts" in briefing["text"], await desk.transcript(held[0])) == (False, list(said))


async def test_a_note_that_was_added_takes_its_likeliest_exchange_even_from_an_unsearchable_call(kith, desk):
    call = await desk.start(ANN, "Peanuts make me swell up.", CHAT[2])
    await kith.mutate("deleteNote", id=await desk.note("Has a peanut allergy", ANN, conversationId=call))

    await kith.mutate("setConversationSearchable", "id", id=call, searchable=True)

    assert await desk.search("peanuts") == [CHAT[2]]


async def test_forgetting_a_person_withdraws_their_turns_even_with_no_note(kith, desk):
    other = Notebook(kith, "other")
    for book in (desk, other):
        await book.add(ANN, *CHAT)

    receipt = await kith.mutate("forgetContact", "notesDeleted turnsWithdrawn", agent="desk", contactKey=ANN)

    assert receipt == {"notesDeleted": 0, "turnsWithdrawn": 4}
    assert (await desk.search("fern"), len(await other.search("fern"))) == ([], 4)


async def test_a_withdrawn_turn_is_not_noted_and_takes_its_notes_with_it(kith, desk, gateway):
    await desk.line("Their allergies")
    noticed = await desk.add(ANN, "I'm allergic to peanuts.")
    await gateway.services.notebooks.jobs.run(kith.org, noticed)
    waiting = await desk.add(ANN, "I'm allergic to shellfish.")

    turns = await desk.search("allergic", kinds=["TURN"], select="memoryId")
    receipts = [await kith.mutate("withdrawTurn", "notesDeleted", id=turn) for turn in turns]
    await gateway.services.notebooks.jobs.run(kith.org, waiting)

    assert (sorted(each["notesDeleted"] for each in receipts), await desk.search("allergic")) == ([0, 1], [])
    assert (await refusal(kith.mutate("withdrawTurn", "advice", id="turn_x_1"))).code == "NOT_FOUND"


async def test_a_continued_conversation_is_noticed_from_where_it_stopped(kith, desk, gateway):
    await desk.line("Their allergies")
    held = await desk.add(ANN, "I'm allergic to peanuts.", "Noted.", sessionKey="s")
    await gateway.services.notebooks.jobs.run(kith.org, held)
    await kith.mutate("deleteNote", id=(await desk.noticed(held))["noted"][0]["id"])

    await desk.add(ANN, "I'm allergic to shellfish.", sessionKey="s")
    await gateway.services.notebooks.jobs.run(kith.org, held)

    assert await desk.listed() == ["I'm allergic to shellfish."]


async def test_turns_follow_their_person_to_a_new_number_and_never_reach_the_next_holder(kith, desk, gateway):
    ann = await kith.resolve("crm", "1", name="Ann Lee", phone=ANN)
    await desk.add(ANN, CHAT[0])

    await kith.resolve("crm", "1", name="Ann Lee", phone="+13125550177")
    assert (await desk.search("fern"), await desk.search("fern", "+13125550177")) == ([], [CHAT[0]])

    await kith.resolve("crm", "2", name="Omar Said", phone="+13125550177")
    assert await desk.search("fern", "+13125550177") == []
    assert await desk.search("fern", None, entityId=ann) == [CHAT[0]]
    assert await gateway.breaches(kith.org) == []


async def test_a_withheld_callers_turns_are_theirs_once_they_are_identified(kith, desk):
    call = await desk.start("anonymous", CHAT[0], searchable=True)
    assert await desk.search("fern", "anonymous") == []

    await kith.mutate("identifyConversation", "id", id=call, contactKey=ANN)

    assert await desk.search("fern") == [CHAT[0]]


async def test_an_erased_persons_address_leaves_other_peoples_turns_and_their_passages(kith, desk, gateway):
    await kith.resolve("crm", "1", name="Dee Smith", email="dee@smith.test")
    await desk.add(ANN, "Write to Dee Smith at dee@smith.test about the fern.")

    await kith.mutate("erasePerson", "advice", contactKey="dee@smith.test")

    assert await desk.search("fern") == ["Write to [erased] at [erased] about the fern."]
    assert (await gateway.holders_of("smith", kith.org), await gateway.breaches(kith.org)) == (set(), [])


async def test_turns_are_not_found_past_the_period_for_notes_about_people(kith, desk):
    await desk.add(ANN, CHAT[0], occurredAt="2020-01-01")
    await desk.add(ANN, CHAT[2])

    await kith.mutate("configureOrganization", "id", settings={"personNoteDays": 30})

    assert await desk.search("fern") == [CHAT[2]]
