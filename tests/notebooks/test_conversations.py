import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook, contents


async def test_a_start_rereads_the_remembered_then_the_person_then_the_business_up_to_the_bound(kith, desk):
    always = await desk.note("Never promise a date")
    await kith.mutate("correctNote", "id", id=always, rememberAlways=True)
    await desk.note("Has a cat", ANN)
    await desk.note("Has a dog", BO)
    await desk.note("Scratch", scope="PER_SESSION", sessionKey="s")
    await kith.mutate(
        "addNotes", "id", inputs=[{"agent": "desk", "scope": "AGENT_GLOBAL", "content": f"Rule {n}"} for n in range(25)]
    )

    assert await desk.reread() == ["Never promise a date", "Has a cat", *(f"Rule {n}" for n in range(24, 6, -1))]


async def test_turns_are_redacted_in_the_light_of_the_turn_before(kith, desk, gateway):
    conversation = await desk.start()
    question = [{"speaker": "AGENT", "text": "And your PIN?"}]
    await kith.mutate("addTurns", "id", conversationId=conversation, turns=question)
    await desk.say(conversation, "4821", "卡号4111111111111111已存", "4111-1111 1111.1111", "Order 1714521600000")

    selection = "redactions turns(first: 3) { totalCount nodes { text } pageInfo { endCursor } }"
    found = await kith.query("conversation", selection, id=conversation)
    after = found["turns"]["pageInfo"]["endCursor"]
    rest = await kith.query("conversation", f'turns(after: "{after}") {{ nodes {{ text }} }}', id=conversation)

    said = [turn["text"] for turn in found["turns"]["nodes"] + rest["turns"]["nodes"]]
    assert said == ["And your PIN?", "[pin]", "卡号[card]已存", "[card]", "Order 1714521600000"]
    assert (found["redactions"], found["turns"]["totalCount"]) == (3, 5)
    assert await gateway.holders_of("'4821'", kith.org) == set()
    await desk.end(conversation)
    assert (await refusal(desk.say(conversation, "more"))).code == "CONFLICT"


@pytest.mark.parametrize("batch", [1, 10])
async def test_a_card_that_is_read_out_over_several_turns_is_never_stored(kith, desk, batch):
    conversation = await desk.start()
    said = ["What is the card number?", "4532 5151", "Go on.", "4283 5368", "And your zip?", "94110"]
    for start in range(0, len(said), batch):
        await desk.say(conversation, *said[start : start + batch])

    found = await kith.query("conversation", "redactions turns { nodes { text } }", id=conversation)

    assert [turn["text"] for turn in found["turns"]["nodes"]] == [said[0], "[card]", said[2], "[card]", *said[4:]]
    assert found["redactions"] == 2


@pytest.mark.parametrize("caller", ["anonymous", "+266696687", "sip:anonymous@anonymous.invalid", BO])
async def test_a_withheld_or_shared_number_is_nobody_until_identified(kith, desk, caller):
    await desk.note("Known by the shared number", BO)
    await desk.note("Has a cat", ANN)
    await desk.note("Open until six")
    for name in ("Bo Roe", "Cy Roe"):
        await kith.resolve("crm", name, name=name, phone=BO, address="1 Mill Road")
    conversation = await desk.start(caller)

    assert await desk.reread(caller) == ["Open until six"]
    assert await desk.recall("known", caller) == []
    assert (await refusal(desk.note("Is ill", scope="PER_CONTACT", conversationId=conversation))).code == "INVALID"
    assert (
        await refusal(kith.mutate("identifyConversation", "id", id=conversation, contactKey=caller))
    ).code == "INVALID"

    known = await kith.mutate(
        "identifyConversation", "contactKey reread { content }", id=conversation, contactKey="555-010-1234"
    )
    assert (known["contactKey"], contents(known["reread"])) == (ANN, ["Open until six", "Has a cat"])
    assert (
        await refusal(kith.mutate("identifyConversation", "id", id=conversation, contactKey="x@y.test"))
    ).code == "CONFLICT"


async def test_an_audience_hides_a_conversation_and_what_was_learned_in_it(kith, desk):
    private = await desk.start(ANN, "I am pregnant", audience="clinic", sessionKey="call-1")
    await desk.note("Is pregnant", ANN, conversationId=private)
    await desk.note("Check the scan date", scope="PER_SESSION", sessionKey="call-1")
    await desk.note("The lift is broken", conversationId=private)
    public = await desk.start()
    sales = await kith.key(audiences=["sales"])
    seen = Notebook(sales)

    assert await sales.query("conversation", "id", id=private) is None
    assert await sales.query("conversations", "totalCount nodes { reread { content } }") == {
        "totalCount": 1,
        "nodes": [{"reread": [{"content": "The lift is broken"}]}],
    }
    assert await sales.query("notes", "nodes { content conversation { id } }") == {
        "nodes": [{"content": "The lift is broken", "conversation": None}]
    }
    assert await seen.sheets() == await seen.sheets(q="pregnant") == await seen.recall("pregnant", ANN) == []
    assert await sales.query("stats", "notes { total }") == {"notes": {"total": 1}}
    assert (await refusal(seen.start(audience="clinic"))).code == "FORBIDDEN"

    await kith.mutate("setConversationAudience", "id", id=private, audience="sales")
    assert await seen.recall("pregnant", ANN) == ["Is pregnant"]
    assert len(await seen.listed()) == 3
    assert len((await sales.query("conversation", "reread { id }", id=public))["reread"]) == 2


async def test_a_business_note_from_a_conversation_does_not_identify_its_caller(kith, desk):
    await kith.resolve("crm", "1", name="Ann Lee", phone=ANN)

    await desk.note("Ann Lee on 555 010 1234 found the lift broken", conversationId=await desk.start())

    assert await desk.listed() == ["[name] on [phone] found the lift broken"]


async def test_conversations_list_newest_first_by_filter(kith, desk):
    first, second = await desk.start(ANN), await Notebook(kith, "other").start(ANN)
    await desk.start(BO)

    for filter, expected in [
        ({"contactKey": "(555) 010-1234"}, [second, first]),
        ({"agent": "other"}, [second]),
        ({"contactKey": "anonymous"}, []),
    ]:
        assert [
            node["id"] for node in (await kith.query("conversations", "nodes { id }", filter=filter))["nodes"]
        ] == expected
