"""An erasure follows the person into the texts that stay, and takes nothing that is not theirs."""

import json

import pytest

from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook
from kith_client._internal.items import content_of
from tests.support.identity import filed, merged

LEFT = "left { kind subjectId reason } advice"
ZELDA = {"name": "Zelda Quist", "email": "zelda@quist.test", "phone": "312-555-0177", "ssn": "078-05-1120"}


async def erase(kith, entity, select=LEFT, **more):
    return await kith.mutate("eraseEntity", select, id=entity, **more)


async def exported(kith, **who):
    return json.dumps(await kith.query("exportPerson", **who), ensure_ascii=False)


async def update(kith, entry, **fields):
    await kith.mutate("updateEntry", "created", id=entry["id"], input=fields)


async def wordings(kith, entry):
    found = await kith.query("entry", "content revisions { nodes { entry { content } } }", id=entry["id"])
    return found and [found["content"], *(each["entry"]["content"] for each in found["revisions"]["nodes"])]


def left(receipt):
    return {(each["reason"], each["subjectId"]) for each in receipt["left"]}


@pytest.fixture
async def zelda(kith):
    return await kith.resolve("crm", "1", **ZELDA)


async def test_a_wording_that_outlived_its_link_is_not_that_persons(kith, zelda):
    jose = await kith.resolve("crm", "2", name="José Núñez")
    mistaken = await kith.memorize("Has diabetes", entityIds=[zelda])
    policy = await kith.memorize("Returns are free", entityIds=[zelda])
    await update(kith, mistaken, entityIds=[jose], tags=["health"])
    await update(kith, mistaken, content="Has type 2 diabetes")
    await update(kith, policy, entityIds=[])

    hers = await exported(kith, entityId=zelda)
    receipt = await erase(kith, zelda, "entriesDeleted revisionsDeleted sharedEntryIds")

    assert "diabetes" not in hers
    assert "Returns" not in hers
    assert receipt == {"entriesDeleted": 0, "revisionsDeleted": 0, "sharedEntryIds": []}
    assert await wordings(kith, policy) == ["Returns are free"]
    assert await wordings(kith, mistaken) == ["Has type 2 diabetes", "Has diabetes", "Has diabetes"]


async def test_earlier_wordings_go_with_the_person_whom_they_were_about(kith, gateway, zelda):
    jose = await kith.resolve("crm", "2", name="José Núñez")
    steps = [("Keeps bees", zelda), ("Keeps wasps", zelda), ("Keeps goats", jose), ("Keeps cats", jose)]
    [entry, *_] = await kith.memorize_many([{"content": c, "entityIds": [e], "sourceId": "s"} for c, e in steps])

    hers, his = await exported(kith, entityId=zelda), await exported(kith, entityId=jose)

    assert [[word in each for word in ("bees", "wasps", "goats", "cats")] for each in (hers, his)] == [
        [True, True, False, False],
        [False, False, True, True],
    ]
    assert await erase(kith, zelda, "revisionsDeleted") == {"revisionsDeleted": 2}
    assert await wordings(kith, {"id": entry}) == ["Keeps cats", "Keeps goats"]
    assert await gateway.breaches(kith.org) == []


@pytest.mark.parametrize("named", [{"userId": "ida"}, {"contactKey": "ida@home.test"}])
async def test_an_entry_with_a_user_id_and_a_persons_fields_goes_with_either(kith, named):
    await kith.memorize("Is pregnant", userId="ida", entityFields={"email": "ida@home.test"})
    work = await kith.memorize("Renewed", userId="ida", entityFields={"company": "Acme Ltd", "domain": "acme.test"})

    receipt = await kith.mutate("erasePerson", f"entriesDeleted {LEFT}", **named)

    assert receipt["entriesDeleted"] == 1
    assert await kith.titles() == [work["title"]]
    assert "WRITTEN_TOGETHER" in {reason for reason, _ in left(receipt)}


async def test_their_identifiers_leave_every_text_that_stays(kith, gateway, stranger, zelda):
    await kith.mutate("configureOrganization", "id", settings={"redactEntries": False})
    desk, text = Notebook(kith), "Zelda is at ZELDA@Quist.test or (312) 555 0177"
    await stranger.memorize(text)
    entry = await kith.memorize(
        "Ring +1 312.555.0177, id 078 05 1120",
        tags=["zelda@quist.test"],
        metadata={"to": ["Zelda Quist <zelda@quist.test>"], "zelda@quist.test": 3125550177},
        sourceId="mail/zelda@quist.test",
        sessionId="call-3125550177",
    )
    await update(kith, entry, content=f"{'Filler. ' * 7}Do ring Zelda on 312 555 0177 today, as agreed")
    for content in (text, f"{text}!"):
        await kith.mutate("writePage", "id", key="contacts", content=content)
    await kith.mutate("writePage", "id", folder="by/zelda@quist.test", key="312-555-0177", content="Called twice.")
    await kith.mutate("writePage", "id", key="data", content=content_of("data", {"phone": 3125550177}, None))
    await desk.line("Whether they know zelda@quist.test")
    note = await desk.note(text, BO)
    call = await desk.start(
        BO, "My sister is Zelda.", "three one two five five five oh one seven seven", sessionKey="3125550177"
    )
    await desk.note("Asked for her.", scope="PER_SESSION", conversationId=call)
    await kith.mutate("correctNote", "id", id=note, content="Has a sister")
    await desk.note(text, BO)
    await kith.resolve("crm", "kin/zelda@quist.test", name="Carl Quist", next_of_kin="Zelda Quist, 3125550177")

    receipt = await erase(kith, zelda, f"textsBlanked {LEFT}")

    for trace in ("zelda", "5550177", " 0177", "-0177", "555.0177", "05 1120", "seven seven"):
        assert await gateway.holders_of(trace, kith.org) == set(), trace
    assert receipt == {"textsBlanked": 9, "left": [], "advice": None}
    assert await kith.query("page", "content", key="contacts") == {"content": "[erased] is at [erased] or [erased]!"}
    assert (await kith.query("entry", "metadata", id=entry["id"]))["metadata"] == {
        "to": ["[erased] <[erased]>"],
        "[erased]": "[erased]",
    }
    assert '{"phone":"[erased]"}' in (await kith.query("page", "content", key="data"))["content"]
    assert (await kith.query("entities", "nodes { label }"))["nodes"] == [{"label": "Carl Quist"}]
    assert len(await kith.search("ring as agreed")) == 1
    assert await stranger.titles() == [text]
    assert await gateway.breaches(kith.org) == []


async def test_a_name_goes_where_the_text_is_theirs_and_is_listed_elsewhere(kith, gateway):
    her = await kith.resolve("crm", "1", name="Margaret O'Connell", phone="(312) 555-0177")
    him = await kith.resolve("crm", "2", name="José Núñez")
    shared = await kith.memorize("Margaret O'Connell (312-555-0177) referred José", entityIds=[her, him])
    namesake = await kith.memorize("Margaret O'Connell wrote the novel")
    mention = await kith.memorize("Margaret rang about the novel")
    await kith.memorize("Margate is a nice town")
    calls = [await Notebook(kith).start(BO, "I know Margaret O'Connell", audience=each) for each in ("open", "shut")]

    seen = await erase(await kith.key(audiences=["open"]), her, dryRun=True)
    receipt = await erase(kith, her)

    assert await kith.search("referred", entityId=him) == ["[erased] ([erased]) referred José"]
    listed = {
        ("SHARED_ENTRY", shared["id"]),
        *(("SAME_NAME", each) for each in (namesake["id"], mention["id"], calls[0])),
    }
    assert (left(seen), left(receipt)) == (listed, listed | {("SAME_NAME", calls[1])})
    assert await wordings(kith, namesake) == ["Margaret O'Connell wrote the novel"]


async def test_an_identifier_that_another_holds_too_stays_and_is_reported(kith):
    her = await kith.resolve("crm", "1", name="Zelda Quist", phone=ANN)
    firm = (await filed(kith, "crm", "2", kind="ORGANIZATION", name="Acme", phone=ANN))["entity"]["id"]
    entry = await kith.memorize(f"The switchboard is {ANN}")

    assert left(await erase(kith, her)) == {("SHARED_IDENTIFIER", firm)}
    assert await wordings(kith, entry) == [entry["content"]]


async def test_a_persons_pages_are_exported_and_erased_with_them(kith, gateway):
    async def write(folder, key, content, **more):
        return await kith.mutate("writePage", "id version", folder=folder, key=key, content=content, **more)

    entity = (await kith.memorize("Hello", userId="zq", select="entities { id }"))["entities"][0]["id"]
    for folder in ("langgraph/users/zq", "langgraph/zq/memories", "langgraph/memories/zq/food"):
        await write(folder, "item", content_of("item", {"likes": "okra"}, None))
    await write("notes", "by-user", "Likes okra", userId="zq")
    await write("notes", "by-user", "Loves okra")
    await write("notes", "by-entity", "Grows okra", entityId=entity)
    await write("notes", "passed-on", "Sells okra", userId="zq")
    assert (await refusal(write("notes", "passed-on", "Sells kale", userId="bo"))).code == "CONFLICT"
    await write("notes", "passed-on", "Sells kale", userId="bo", expectedVersion=1)
    await write("langgraph/users/zq2", "item", content_of("item", {"likes": "kale"}, None))
    other = await write("langgraph/team/zq", "item", content_of("item", {"likes": "leeks"}, None))

    export = await exported(kith, userId="zq")
    assert (export.count("okra"), "kale" in export, "okra" in await exported(kith, userId="bo")) == (7, False, False)
    receipt = await kith.mutate("erasePerson", f"pagesDeleted revisionsDeleted {LEFT}", userId="zq")

    assert (receipt["pagesDeleted"], receipt["revisionsDeleted"], left(receipt)) == (5, 1, {("NAMESPACE", other["id"])})
    assert await gateway.holders_of("okra", kith.org) == set()
    assert (await kith.query("folders", "totalCount"))["totalCount"] == 3
    assert await gateway.breaches(kith.org) == []


async def test_a_key_that_names_no_one_person_says_who_holds_it(kith):
    family = {await kith.resolve("crm", n, name=f"{n} Okafor", email="okafors@home.test") for n in ("Jane", "Emeka")}
    firm = (await filed(kith, "crm", "3", kind="ORGANIZATION", name="Acme", email="info@acme.test"))["entity"]["id"]
    user = (await kith.memorize("Hello", userId="Uma@app.test", select="entities { id }"))["entities"][0]["id"]
    await Notebook(kith).note("Is new", "user:una@app.test")
    blind = await kith.key(permissions=["MANAGE"])

    for key, holders in {"okafors@home.test": family, "info@acme.test": {firm}, "Uma@app.test": {user}}.items():
        receipt = await kith.mutate("erasePerson", LEFT, contactKey=key)
        assert left(receipt) == {("HOLDER", each) for each in holders}
        assert all(each in receipt["advice"] for each in holders)
        assert (await kith.query("exportPerson", contactKey=key))["advice"] == receipt["advice"]
        hidden = await blind.mutate("erasePerson", LEFT, contactKey=key)
        assert (hidden["left"], "names no one person" in hidden["advice"]) == ([], True)
    assert "`userId`" in (await kith.mutate("erasePerson", LEFT, contactKey="una@app.test"))["advice"]


async def test_an_erasure_can_be_bound_to_its_dry_run(kith, zelda):
    other = await kith.resolve("crm", "2", name="Bo Lee")
    seen = await erase(kith, zelda, "fingerprint", dryRun=True)
    await merged(kith, zelda, other)

    assert (await refusal(erase(kith, zelda, **seen))).code == "CONFLICT"
    again = await erase(kith, zelda, "fingerprint", dryRun=True)
    assert await erase(kith, zelda, "recordsDeleted", **again) == {"recordsDeleted": 2}


async def test_an_erased_record_does_not_come_back_but_the_person_may(kith, stranger, gateway, zelda):
    await erase(kith, zelda)
    record = {"sourceName": "crm", "externalId": "1", "data": ZELDA | {"plan": "new"}}

    refused = await refusal(kith.mutate("resolveMany", "isNew", inputs=[record | {"externalId": "2"}, record]))

    assert (refused.code, refused.extensions["index"]) == ("CONFLICT", 1)
    assert await gateway.holders_of("zelda", kith.org) == set()
    assert await stranger.mutate("resolve", "isNew", input=record) == {"isNew": True}
    assert await kith.mutate("resolve", "isNew", input=record | {"afresh": True}) == {"isNew": True}
    assert await kith.mutate("resolve", "change", input=record) == {"change": "UNCHANGED"}
