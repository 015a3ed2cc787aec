"""However a history comes again, it brings back nothing that was forgotten."""

import asyncio

import pytest

from harness.notebooks import ANN, Notebook
from kith.backup.service import backup
from kith.notebooks.models.conversations import Outcome
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import sessions
from kith.notebooks.sessions import Session

HEALTH = ("I have diabetes.", "I'm sorry to hear that.")
TRAIN = ("Which train goes to Ghent?", "The 9:14 from Midi.")
HOME = ("I moved to Porto.", "Porto is lovely.")
MOVED = "+13125550177"


@pytest.mark.parametrize(
    ("requests", "new"),
    [
        ([HEALTH, TRAIN, HOME], []),
        ([(*TRAIN, HOME[0], "Welcome to Porto.")], ["Welcome to Porto."]),
        ([("Hello again.", HEALTH[1], *TRAIN, "Thanks.")], ["Hello again.", "Thanks."]),
    ],
    ids=["in pieces", "a window with another reply", "with both ends rewritten"],
)
async def test_a_stretch_from_the_middle_is_known(kith, desk, requests, new):
    held = await desk.add(ANN, *HEALTH, *TRAIN, *HOME, sessionKey="s")
    await kith.mutate("withdrawTurn", "advice", id=(await desk.search(TRAIN[0], select="memoryId"))[0])

    for said in requests:
        await desk.add(ANN, *said, sessionKey="s")

    assert await desk.transcript(held) == [*HEALTH, *TRAIN, *HOME, *new]
    assert set(await desk.search("Ghent")).isdisjoint(TRAIN)


async def test_the_same_short_answer_and_reply_are_new_after_another_question(desk):
    exchanges = [("Hello.", "Any pets?"), ("Yes.", "Noted."), ("What else?", "Are you vegan?"), ("Yes.", "Noted.")]
    [held] = {await desk.add(ANN, *said, sessionKey="s") for said in exchanges}

    assert await desk.transcript(held) == [text for said in exchanges for text in said]


@pytest.mark.parametrize("news", [TRAIN, TRAIN[:1]])
async def test_a_second_talk_that_ends_like_the_first_is_kept(desk, news):
    farewell = ("Anything else?", "No, thank you.", "Goodbye.")[len(news) - 1 :]
    await desk.add(ANN, HEALTH[0], "Anything else?", "No, thank you.", "Goodbye.", sessionKey="s")

    await desk.add(ANN, *news, *farewell, sessionKey="s")

    assert set(news) <= set(await desk.search("Ghent"))


@pytest.mark.parametrize("end", [5, 6])
async def test_a_window_that_starts_at_a_pin_stores_nothing(kith, desk, gateway, end):
    history = ("Hello.", "What is your PIN?", "4 8 2 1", "Thank you.", "Bye.", "Goodbye.")
    held = await desk.add(ANN, *history, sessionKey="s")

    await desk.add(ANN, *history[2:end], sessionKey="s")

    assert (len(await desk.transcript(held)), await gateway.holders_of("4 8 2 1", kith.org)) == (6, set())


async def test_histories_that_race_store_each_turn_once(desk):
    history = (*HEALTH, *TRAIN, *HOME)
    [held] = set(await asyncio.gather(*(desk.add(ANN, *history[:n], sessionKey="s") for n in (2, 4, 6, 6, 4, 6))))

    assert await desk.transcript(held) == list(history)


async def test_the_default_session_key_continues_its_conversation_for_that_person_alone(kith, desk):
    held = await desk.add(ANN, *HEALTH)
    await kith.mutate("wipeContact", "advice", contactKey=ANN)

    others, own = [await desk.add(key, *HEALTH, *TRAIN, sessionKey=held) for key in (MOVED, ANN)]

    assert (own, set(await desk.search("diabetes"))) == (held, set(TRAIN))
    assert await desk.transcript(others) == [*HEALTH, *TRAIN]


async def test_a_session_follows_a_caller_who_is_identified(kith, desk):
    call = await desk.start("anonymous", HEALTH[0], sessionKey="s", searchable=True)
    await kith.mutate("identifyConversation", "id", id=call, contactKey=ANN)
    await kith.mutate("deleteConversation", "advice", id=call)

    await desk.add(ANN, *HEALTH, sessionKey="s")

    assert await desk.search("diabetes") == [HEALTH[1]]


async def test_a_session_follows_a_person_to_a_new_number(kith, desk, gateway):
    await kith.resolve("crm", "1", name="Ann Lee", phone=ANN)
    await desk.add(ANN, *HEALTH, sessionKey="s")
    await kith.mutate("wipeContact", "advice", contactKey=ANN)
    await kith.resolve("crm", "1", name="Ann Lee", phone=MOVED)

    await desk.add(MOVED, *HEALTH, *TRAIN, sessionKey="s")

    assert (set(await desk.search("diabetes", MOVED)), await gateway.breaches(kith.org)) == (set(TRAIN), [])


async def test_a_session_survives_an_export_and_an_import(kith, desk, gateway):
    await kith.mutate("deleteConversation", "advice", id=await desk.add(ANN, *HEALTH, sessionKey="s"))
    await desk.add(ANN, *HEALTH, *TRAIN, sessionKey="s")
    organizations, lines = gateway.services.organizations, []
    await backup.export(gateway.database, [o for o in await organizations.every() if o.id == kith.org], lines.append)
    await organizations.delete(kith.org)
    await backup.restore(gateway.database, [line.decode() for line in lines])

    await desk.add(ANN, *HEALTH, *TRAIN, *HOME, sessionKey="s")

    assert sorted(await desk.search("diabetes")) == sorted([*TRAIN, *HOME])


MONDAY, TUESDAY = "2026-03-16T09:00:00Z", "2026-03-17T09:00:00Z"


@pytest.mark.parametrize(
    ("calls", "times", "stored"),
    [
        ("a b a", (), "aba"),
        ("a b b b", (), "abbb"),
        ("ab cd cd ab aX", (), "abcdcdabaX"),
        ("ab cd ab", [MONDAY] * 3, "abcdab"),
        ("ab ab", (MONDAY, TUESDAY), "abab"),
        ("ab abcd cd", (MONDAY, MONDAY, TUESDAY), "abcdcd"),
        ("ab ab", (), "ab"),
        ("ab cd ab cd", (MONDAY, TUESDAY) * 2, "abcd"),
        ("ab abcd", (MONDAY, TUESDAY), "abcd"),
        ("abcd abcd", (MONDAY, TUESDAY), "abcd"),
        ("ab cd ef cdef abcd", (), "abcdef"),
        ("ab cd cdef ef efgh", (), "abcdefgh"),
        ("a ab c cd", (), "abcd"),
    ],
)
async def test_a_repeat_is_told_from_a_resend_by_its_time_or_by_the_earlier_calls(desk, calls, times, stored):
    for place, call in enumerate(calls.split()):
        said = [f"This is turn {letter}." for letter in call]
        held = await desk.add(ANN, *said, sessionKey="s", occurredAt=times[place] if times else None)

    assert "".join(text[-2] for text in await desk.transcript(held)) == stored


async def test_a_repeat_is_told_by_its_turns_own_time(kith, desk):
    for when in (MONDAY, MONDAY, TUESDAY, TUESDAY):
        turns = [{"speaker": "CONTACT", "text": "I took my pill.", "occurredAt": when}]
        start = {"agent": "desk", "contactKey": ANN, "sessionKey": "s"}
        held = await kith.mutate("addConversation", "turns { totalCount }", input=start, turns=turns)

    assert held == {"turns": {"totalCount": 2}}


@pytest.mark.parametrize("way", ["withdrawn", "deleted", "off", "restricted", "unsearchable"])
async def test_what_looks_like_a_repeat_brings_back_nothing(kith, desk, way):
    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=way != "off")
    how = {"restricted": {"audience": "clinic"}, "unsearchable": {"searchable": False}}.get(way, {})
    held = await desk.add(ANN, *HEALTH, sessionKey="s", occurredAt=MONDAY, **how)
    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=True)
    if way == "withdrawn":
        await kith.mutate("wipeContact", "advice", contactKey=ANN)
    elif way == "deleted":
        await kith.mutate("deleteConversation", "advice", id=held)
    outsider = Notebook(await kith.key(permissions=["READ", "WRITE"], audiences=["sales"]))

    for said in (TRAIN, HEALTH):
        await outsider.add(ANN, *said, sessionKey="s", occurredAt=TUESDAY)

    assert set(await outsider.search("diabetes")) == set(TRAIN)


async def test_a_resend_after_an_erasure_stores_nothing(kith, desk, gateway):
    await desk.add(ANN, *HEALTH, sessionKey="s")
    await kith.mutate("erasePerson", "advice", contactKey=ANN)
    start = {"agent": "desk", "contactKey": ANN, "sessionKey": "s"}
    turns = [{"speaker": "CONTACT", "text": HEALTH[0]}, {"speaker": "AGENT", "text": HEALTH[1]}]
    selection = "reason reread { id } noted { id } turns { totalCount nodes { id } }"

    kith.headers["Idempotency-Key"] = "retried"
    answers = [await kith.mutate("addConversation", selection, input=start, turns=turns) for _ in range(2)]

    nothing = {"reason": Outcome.RESENT, "reread": [], "noted": [], "turns": {"totalCount": 0, "nodes": []}}
    assert answers == [nothing] * 2
    assert await gateway.holders_of(ANN, kith.org) == set()


async def test_a_session_is_found_only_with_its_organizations_own_secret(kith, stranger, desk, gateway):
    await desk.add(ANN, HEALTH[0], sessionKey="s")
    own, other = [(await gateway.services.keys.authenticate(c.secret)).organization for c in (kith, stranger)]

    async def known(secret):
        session = Session(secret, "desk", ANN, "s")
        found = await sessions.opening(gateway.database, Reader(kith.org), "desk", ANN, session)
        return found.digests, session.digests([("contact", HEALTH[0])])[0]

    stored, digest = await known(own.session_secret)
    assert stored == digest
    for guess in ("", kith.org, other.session_secret):
        assert set(await known(guess)).isdisjoint([stored])
