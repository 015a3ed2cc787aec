"""Which entities a text names, and what follows from that and what does not."""

from harness.client import refusal
from harness.notebooks import ANN, Notebook
from tests.support.identity import merged, undo
from tests.support.relations import company, people


async def named(kith, entry):
    return [each["id"] for each in (await kith.query("entry", "mentions { id }", id=entry["id"]))["mentions"]]


async def recalled(kith, entity, **more):
    found = await kith.query("recall", "totalCount nodes { content byMention }", entityId=entity, mentions=True, **more)
    assert found["totalCount"] == len(found["nodes"])
    return {each["content"]: each["byMention"] for each in found["nodes"]}


async def test_entries_notes_and_turns_mention_whom_they_name(kith, stranger):
    entry = await kith.memorize("Acme wrote to bo.diaz@gmail.com about Ana's order, and Cy Young agreed.")
    (ana, bo), acme = await people(kith, "Ana Ruiz", "Bo Diaz"), await company(kith, "Acme Freight Ltd")
    await people(stranger, "Cy Young")
    book = Notebook(kith)
    note, talk = await book.note("Knows Ana Ruiz.", ANN), await book.start(ANN, "Is Bo in?")

    assert await named(kith, entry) == [acme, bo, ana]
    assert await kith.query("note", "mentions { id }", id=note) == {"mentions": [{"id": ana}]}
    turns = await kith.query("conversation", "turns { nodes { mentions { id } } }", id=talk)
    assert turns["turns"]["nodes"] == [{"mentions": [{"id": bo}]}]


async def test_a_name_that_two_have_names_neither_until_they_are_merged(kith):
    ruiz, silva = await people(kith, "Ana Ruiz", "Ana Silva")
    entry = await kith.memorize("Ana wants a refund.")
    assert (await named(kith, entry), await recalled(kith, ruiz)) == ([], {})
    merge = await merged(kith, ruiz, silva)
    assert (await named(kith, entry), await recalled(kith, silva)) == ([ruiz], {"Ana wants a refund.": True})
    await undo(kith, merge)
    assert await named(kith, entry) == []


async def test_recall_adds_mentions_when_asked_but_not_another_persons_entries(kith):
    mark, bo = await people(kith, "Mark Okonkwo", "Bo Diaz")
    await kith.memorize("Mark prefers email.", entityIds=[mark])
    await kith.memorize("Mark said it can wait.", tags=["late"])
    await kith.memorize("Mark the ticket as done.")
    await kith.memorize("Had a row with Mark Okonkwo.", entityIds=[bo])
    archived = await kith.memorize("Mark Okonkwo is away.")
    await kith.mutate("setEntryStatus", "id", id=archived["id"], status="ARCHIVED")

    assert await recalled(kith, mark) == {"Mark prefers email.": False, "Mark said it can wait.": True}
    assert await recalled(kith, mark, filter={"tags": ["late"]}) == {"Mark said it can wait.": True}
    assert await kith.query("recall", "totalCount", entityId=mark) == {"totalCount": 1}
    assert (await refusal(recalled(kith, mark, asOf="2020-01-01T00:00:00Z"))).code == "INVALID"


async def test_a_recall_within_one_user_has_no_other_users_mentions(kith):
    acme = await company(kith, "Acme")
    await kith.memorize("Owes Acme money.", userId="u1")
    await kith.memorize("Likes tea.", userId="u2")

    assert await recalled(kith, acme) == {"Owes Acme money.": True}
    assert await recalled(kith, acme, filter={"userId": "u2"}) == {}


async def test_recall_finds_a_phone_number_and_reads_past_a_batch_of_near_misses(kith):
    ana = await kith.resolve("crm", "1", name="Ana Ruiz", phone="+1 617 555 0134")
    await kith.memorize_many([{"content": "Ring (617) 555-0134 first."}, {"content": "Ana is away."}])
    for start in range(0, 210, 70):
        await kith.memorize_many([{"content": f"Van {n} left Santa Ana."} for n in range(start, start + 70)])

    assert await recalled(kith, ana) == {"Ring (617) 555-0134 first.": True, "Ana is away.": True}


async def test_mentions_need_the_records_permission(kith):
    [ana], entry = await people(kith, "Ana Ruiz"), await kith.memorize("Ana Ruiz rang.")
    reader = await kith.key(permissions=["READ"])

    assert await named(reader, entry) == []
    assert (await refusal(recalled(reader, ana))).code == "FORBIDDEN"


async def test_erasure_blanks_or_lists_mentions_and_an_export_has_none(kith):
    [ana] = await people(kith, "Ana Ruiz")
    by_name, by_address = [await kith.memorize(t) for t in ("Ana is away.", "Ana is at ana.ruiz@gmail.com now.")]
    await kith.memorize("We drove through Santa Ana.")
    talk = await Notebook(kith).add(ANN, "Is Ana back?")
    export = await kith.query("exportPerson", entityId=ana)
    assert (export["entries"], export["conversations"], export["left"]) == ([], [], [])

    receipt = await kith.mutate("eraseEntity", "entriesDeleted left { subjectId reason }", id=ana)
    assert receipt["entriesDeleted"] == 0
    assert {each["subjectId"]: each["reason"] for each in receipt["left"]} == {
        by_name["id"]: "SAME_NAME",
        talk: "SAME_NAME",
    }
    kept = [(await kith.query("entry", "content", id=each["id"]))["content"] for each in (by_name, by_address)]
    assert kept == ["Ana is away.", "[erased] is at [erased] now."]


async def test_a_company_that_is_a_user_counts_as_one(kith):
    [bo] = await people(kith, "Bo Chen")
    record = {"sourceName": "accounts", "externalId": "1", "kind": "ORGANIZATION", "data": {"name": "Acme"}}
    acme = (await kith.mutate("resolve", "entity { id }", input=record | {"userId": "acme"}))["entity"]["id"]
    await kith.memorize("Plans to sue Bo Chen.", userId="acme")
    await kith.memorize("Owes Acme money.", userId="u1")
    await kith.memorize("Acme has moved.")

    assert await recalled(kith, bo) == {}
    assert await recalled(kith, acme, filter={"userId": "acme"}) == {
        "Plans to sue Bo Chen.": False,
        "Acme has moved.": True,
    }
