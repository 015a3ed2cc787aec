import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook, contents


async def test_a_person_is_one_key_however_it_is_typed(kith, desk):
    for n, typed in enumerate(["(555) 010-1234", "+1 555 010 1234", "tel:5550101234", "whatsapp:+15550101234"]):
        await desk.note(f"Fact {n}", typed)
    for typed in ("Ann@Example.com", "Ann Lee <ann@example.com>"):
        await desk.note("By mail", typed)

    assert await desk.sheets() == ["ann@example.com", ANN]
    assert await desk.listed(contactKey="555.010.1234") == [f"Fact {n}" for n in (3, 2, 1, 0)]
    assert "region" in (await refusal(desk.note("x", "010-1234"))).message
    await kith.mutate("configureOrganization", "region", settings={"region": "gb"})
    await desk.note("In London", "020 7946 0958")
    assert await desk.sheets(q="020 7946") == ["+442079460958"]
    assert await desk.sheets(q="0123") == [ANN]
    assert await desk.sheets(q="0946") == []


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"scope": "PER_CONTACT"}, "contactKey"),
        ({"scope": "PER_CONTACT", "contactKey": "anonymous"}, "contactKey"),
        ({"scope": "PER_SESSION"}, "sessionKey"),
        ({"scope": "AGENT_GLOBAL", "contactKey": ANN}, "contactKey"),
        ({"scope": "AGENT_GLOBAL", "content": " "}, "content"),
        ({"scope": "AGENT_GLOBAL", "expiresAt": "2020-01-01"}, "expiresAt"),
    ],
)
async def test_a_note_needs_the_key_of_its_scope(kith, given, field):
    refused = await refusal(kith.mutate("addNote", "id", input={"agent": "desk", "content": "x", **given}))

    assert refused.extensions == {"code": "INVALID", "field": field}


async def test_recall_ranks_within_one_contact_however_close_the_others_are(kith, desk):
    close = [
        {"agent": "desk", "scope": "PER_CONTACT", "contactKey": BO, "content": f"Wants a refund {n}"}
        for n in range(200)
    ]
    await kith.mutate("addNotes", "id", inputs=close)
    weak = ["Grows tulips", "Asked for her money back", "Has a cat", "Lives in Leeds", "Plays chess"]
    for content in weak:
        await desk.note(content, ANN)

    hits = await desk.recall("wants a refund", ANN, limit=5)

    assert (hits[0], sorted(hits)) == ("Asked for her money back", sorted(weak))


async def test_agents_scopes_and_sessions_with_like_names_stay_apart(kith):
    books = [Notebook(kith, name) for name in ("ann-lee", "ann_lee")]
    for book in books:
        await book.note(f"Business of {book.agent}")
        for session in ("s-1", "s_1"):
            await book.note(f"{session} of {book.agent}", scope="PER_SESSION", sessionKey=session)

    for book in books:
        assert await book.recall("business") == [f"Business of {book.agent}"]
        assert await book.recall("business", scope="PER_SESSION", sessionKey="s_1") == [f"s_1 of {book.agent}"]
    assert await kith.query("notes", "totalCount") == {"totalCount": 6}


async def test_a_correction_is_redacted_and_used_at_once_but_not_in_past_rereads(kith, desk):
    note = await desk.note("Likes tea", ANN)
    await desk.note("Has a cat", ANN)
    earlier = await desk.start()

    corrected = await kith.mutate("correctNote", "content redactions", id=note, content="Pays by 4111 1111 1111 1111")
    later = await desk.start()
    await kith.mutate("correctNote", "id", id=note, content="Pays by cheque")

    assert corrected == {"content": "Pays by [card]", "redactions": 1}
    assert (await desk.recall("cheque", ANN))[0] == "Pays by cheque"
    assert await desk.sheets(q="tea") == []
    rereads = [
        contents((await kith.query("conversation", "reread { content }", id=each))["reread"])
        for each in (earlier, later)
    ]
    assert rereads == [["Has a cat", "Likes tea"], ["Has a cat", "Pays by [card]"]]


async def test_only_business_notes_are_remembered_always_and_working_notes_are_not_corrected(kith, desk, gateway):
    person, working = await desk.note("x", ANN), await desk.note("x", scope="PER_SESSION", sessionKey="s")
    business = await desk.note("Closed on Sundays")

    assert (await refusal(kith.mutate("correctNote", "id", id=person, rememberAlways=True))).code == "INVALID"
    assert (await refusal(kith.mutate("correctNote", "id", id=working, content="y"))).code == "INVALID"
    with gateway.statements(kith.org) as statements:
        assert await kith.mutate("correctNote", "rememberAlways", id=business, rememberAlways=True) == {
            "rememberAlways": True
        }
    assert not [each for each in statements if "setNodeVectorProperty" in each]


async def test_sheets_list_by_latest_note_and_are_found_by_number_address_or_word(kith, desk):
    await desk.note("Allergic to peanuts", ANN)
    await desk.note("Card 4111111111111111 and PIN 4821", BO)
    await desk.note("Keeps bees", "cy@hive.test")
    await desk.note("Has a cat", ANN)
    await Notebook(kith, "other").note("Keeps bees", BO)
    await kith.resolve("crm", "1", name="Bo Chen", phone="555-010-9876")

    assert await desk.sheets() == [ANN, "cy@hive.test", BO]
    found = {q: await desk.sheets(q=q) for q in ("(010) 12-3", "HIVE", "bees", "peanut", "*", "dog")}
    assert list(found.values()) == [[ANN], ["cy@hive.test"], ["cy@hive.test"], [ANN], [], []]
    selection = "label noteCount redactions notes { totalCount nodes { content } }"
    sheet = {
        "noteCount": 1,
        "redactions": 2,
        "notes": {"totalCount": 1, "nodes": [{"content": "Card [card] and PIN [pin]"}]},
    }
    assert await kith.query("sheet", selection, agent="desk", contactKey="555 010 9876") == sheet | {"label": "Bo Chen"}
    assert await (await kith.key(agent="desk")).query("sheet", selection, contactKey=BO) == sheet | {"label": None}
    assert await kith.query("sheet", "noteCount", agent="desk", contactKey="nobody") is None


async def test_pages_of_sheets_show_a_person_with_two_audiences_once(kith, desk):
    people = [f"p{n}@home.test" for n in range(5)]
    for audience in (None, "hr"):
        for person in people:
            await desk.note("Fact", person, conversationId=await desk.start(person, audience=audience))

    seen, page = [], {"hasNextPage": True, "endCursor": None}
    while page["hasNextPage"]:
        selection = "nodes { contactKey noteCount } pageInfo { hasNextPage endCursor }"
        found = await kith.query("sheets", selection, agent="desk", first=2, after=page["endCursor"])
        seen, page = seen + found["nodes"], found["pageInfo"]

    assert seen == [{"contactKey": person, "noteCount": 2} for person in reversed(people)]


async def test_another_organization_sees_nothing_of_a_notebook(desk, stranger):
    note, conversation = await desk.note("Has a cat", ANN), await desk.start()
    theirs = Notebook(stranger)

    assert (
        await theirs.listed()
        == await theirs.sheets(q="cat")
        == await theirs.recall("cat", ANN)
        == await theirs.reread()
        == []
    )
    assert await stranger.query("note", "id", id=note) is None
    assert (await refusal(theirs.note("x", ANN, conversationId=conversation))).code == "NOT_FOUND"
    assert await stranger.mutate("wipeContact", "notesDeleted", contactKey=ANN) == {"notesDeleted": 0}
    assert await desk.listed() == ["Has a cat"]
