"""Relations that plain statements give: when they come, who reads them, and when they go."""

import json
from itertools import permutations
from unittest.mock import patch

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.relations.text import labelled
from harness.client import refusal
from harness.gateways import running
from harness.notebooks import Notebook
from kith.relations.service import from_text
from tests.support.chat import ChatEndpoint
from tests.support.identity import merged, undo
from tests.support.relations import company, people, relations, triples

BO, SISTER = "bo.diaz@gmail.com", "Ana is Bo's sister."


@pytest.fixture
async def taken(gateway, kith):
    """Does the background work, and gives some fields of an entity's relations. At the end, it checks the store."""

    async def read(entity, select="quotation", arguments="", reader=kith):
        await gateway.link_statements(kith.org)
        found = await relations(reader, entity, arguments, select)
        return sorted(tuple(each.values()) if " " in select else each[select] for each in found)

    yield read
    assert await gateway.breaches(kith.org) == []


def month(number):
    return f"2026-{number:02}-01T09:00:00Z"


async def test_a_statement_becomes_a_relation_with_its_quotation_in_the_background(kith, taken):
    (ana, bo, raj), team = await people(kith, "Ana Ruiz", "Bo Diaz", "Raj Patel"), await company(kith, "Leeds Team")
    said = f"Met the family. {SISTER} Raj now manages the Leeds team."
    entry = await kith.memorize(said, author="scribe", occurredAt=month(3))
    assert await relations(kith, bo) == []

    assert await taken(bo, "role origin confirmed statedBy memoryId quotation validFrom") == [
        ("sister", "TEXT", True, "scribe", entry["id"], SISTER, entry["occurredAt"])
    ]
    assert await triples(kith, bo) | await triples(kith, raj) == {(ana, "family", bo), (raj, "manages", team)}


async def test_questions_denials_wishes_the_past_and_namesakes_give_none(kith, taken):
    await people(kith, "Bo Diaz", "Sam Ortiz", "Sam Fielding")
    acme = await company(kith, "Acme")
    traps = ("Bo works at Acme?", "Bo does not work at Acme.", "I wish Bo worked at Acme.", "Bo worked at Acme.")
    traps += ("If Bo works at Acme, say so.", "Bo's brother works at Acme.", "Sam works at Acme.", "I work at Acme.")
    await kith.memorize_many([{"content": each} for each in (*traps, "Sam Ortiz works at Acme.")])
    await Notebook(kith).add(BO, "Hello.", "I work at Acme.")

    assert await taken(acme) == ["Sam Ortiz works at Acme."]


async def test_what_somebody_may_have_said_of_themselves_is_not_confirmed(kith, taken):
    [bo], acme = await people(kith, "Bo Diaz"), await company(kith, "Acme")
    await Notebook(kith).add(BO, "I work at Acme.")
    await Notebook(kith, "sales").note("Works for Acme.", BO)
    await kith.memorize("Bo is employed by Acme.", entityIds=[bo], author="a")
    await kith.memorize("Bo Diaz works for Acme.", userId="u1", author="b")
    entry = await kith.memorize("Bo is a buyer at Acme.", entityIds=[acme])
    found = dict(await taken(bo, "quotation confirmed"))
    assert (len(found), [said for said in found if found[said]]) == (5, ["Bo is a buyer at Acme."])

    await kith.mutate("updateEntry", "created", id=entry["id"], input={"entityIds": [bo]})
    assert await taken(bo, "confirmed") == [False] * 5


async def test_only_those_who_may_read_the_text_read_its_relation(kith, taken):
    _, bo = await people(kith, "Ana Ruiz", "Bo Diaz")
    talk = await Notebook(kith).add(BO, "Ana is my sister.", audience="clinic")
    await Notebook(kith, "sales").note("Ana manages Bo.", BO)
    entry = await kith.memorize(SISTER)
    clinic, sales = await kith.key(audiences=["clinic"]), await kith.key(agent="sales", permissions=["READ", "RECORDS"])

    assert await taken(bo, reader=clinic) == [SISTER, "Ana is my sister.", "Ana manages Bo."]
    assert await taken(bo, reader=sales) == [SISTER, "Ana manages Bo."]
    assert await taken(bo, reader=await kith.key(permissions=["READ"])) == []
    assert "sister." not in json.dumps((await kith.query("exportPerson", entityId=bo))["relations"])
    await kith.mutate("setConversationAudience", "id", id=talk, audience="ward")
    await kith.mutate("setEntryStatus", "id", id=entry["id"], status="ARCHIVED")
    assert await relations(clinic, bo, select="quotation") == [{"quotation": "Ana manages Bo."}]


async def test_a_relation_goes_in_the_commit_that_forgets_or_corrects_its_text(gateway, kith, taken):
    _, bo = await people(kith, "Ana Ruiz", "Bo Diaz")
    book, theirs = Notebook(kith), "user:u1"

    async def entry(**more):
        return (await kith.memorize(SISTER, **more))["id"]

    async def turn():
        await book.add(theirs, SISTER)
        return (await book.search(SISTER, theirs, select="memoryId", kinds=["TURN"]))[0]

    ways = (
        (entry, "purgeEntry", "id", {}),
        (entry, "updateEntry", "created", {"input": {"content": "Ana is not Bo's sister."}}),
        (lambda: book.note(SISTER, theirs), "correctNote", "id", {"content": "Ana is a friend."}),
        (lambda: book.note(SISTER, theirs), "deleteNote", "", {}),
        (turn, "withdrawTurn", "advice", {}),
        (lambda: book.add(theirs, SISTER), "setConversationSearchable", "id", {"searchable": False}),
        (lambda: book.add(theirs, SISTER), "deleteConversation", "advice", {}),
    )
    for store, forget, select, arguments in ways:
        stored = await store()
        assert await taken(bo) == [SISTER], forget
        await kith.mutate(forget, select, id=stored, **arguments)
        assert "Relation" not in await gateway.holders_of("sister", kith.org), forget

    await book.note(SISTER, "user:u2")
    await entry(userId="u3")
    assert len(await taken(bo)) == 2
    await kith.mutate("wipeContact", "notesDeleted", contactKey="user:u2")
    await kith.mutate("erasePerson", "entityId", contactKey="user:u3")
    assert await relations(kith, bo) == await taken(bo) == []


async def test_an_erasure_takes_its_persons_relations_and_leaves_them_in_no_quotation(gateway, kith, taken):
    ana, bo, cy = await people(kith, "Ana Ruiz", "Bo Diaz", "Cy Young")
    await kith.memorize(f"{SISTER} Bo reports to Cy, says Ana Ruiz.\nHer address is ana.ruiz@gmail.com.")
    assert len(await taken(bo)) == 2
    await kith.mutate("eraseEntity", "entityId", id=ana)

    assert await gateway.holders_of("ruiz", kith.org) == set()
    assert await taken(bo) == await taken(cy) == ["Bo reports to Cy, says [erased]."]


async def test_an_edit_elsewhere_in_the_text_keeps_the_relation_and_its_end(kith, taken):
    _, bo = await people(kith, "Ana Ruiz", "Bo Diaz")
    entry = await kith.memorize(f"Hello. {SISTER}")
    [relation] = await taken(bo, "id")
    assert (await refusal(kith.mutate("deleteRelation", id=relation))).code == "CONFLICT"
    await kith.mutate("endRelation", "id", id=relation)
    await kith.mutate("updateEntry", "created", id=entry["id"], input={"content": f"{SISTER} Goodbye."})

    assert (await taken(bo), await taken(bo, "id", ", history: true")) == ([], [relation])


async def test_a_later_employer_ends_the_earlier_for_as_long_as_its_text_stands(kith, taken):
    [bo], _ = await people(kith, "Bo Diaz"), [await company(kith, name) for name in ("Acme", "Globex", "Initech")]
    later = await kith.memorize("Bo works at Globex.", occurredAt=month(5))
    await kith.memorize("Bo works at Acme.", occurredAt=month(2))
    await Notebook(kith).add(BO, "I work at Initech.")

    assert await taken(bo) == ["Bo works at Globex.", "I work at Initech."]
    assert await taken(bo, arguments=f', asOf: "{month(3)}"') == ["Bo works at Acme."]
    await kith.mutate("purgeEntry", "id", id=later["id"])
    assert await taken(bo) == ["Bo works at Acme.", "I work at Initech."]


async def test_a_fact_that_many_texts_repeat_is_taken_from_three(kith, taken):
    _, bo = await people(kith, "Ana Ruiz", "Bo Diaz")
    await kith.memorize_many([{"content": f"Call {n}. {SISTER} {SISTER}"} for n in range(5)])

    assert len(set(await taken(bo, "memoryId"))) == len(await taken(bo)) == 3


async def test_a_text_gives_at_most_a_hundred_and_a_long_list_of_names_none(kith, taken):
    names = [f"{given} {family}" for given in ("Gail", "Hugo", "Ines", "Karl") for family in ("Ames", "Roth", "Vega")]
    ids = await people(kith, *names)
    await kith.memorize(" ".join(f"{one} is {other}'s cousin." for one, other in permutations(names, 2)))
    await kith.memorize(f"{', '.join(names)} and {names[1]} report to {names[0]}.")

    types = [kind for each in ids for kind in await taken(each, "type", ", direction: OUTGOING")]
    assert types == ["family"] * 100


async def test_the_rules_keep_to_the_labelled_texts_that_they_were_fitted_on(gateway, kith):
    records = list(labelled.records("development"))
    filed = await kith.mutate("resolveMany", "entity { id }", inputs=records)
    keys = {each["entity"]["id"]: record["externalId"] for each, record in zip(filed, records, strict=True)}
    examples = list(labelled.examples("development"))
    ids = await kith.memorize_many([{"content": each.text, "userId": each.speaker} for each in examples])

    # Read, and not stored, since a fact is stored only three times.
    findings = await from_text.Extractor(gateway.database, None).read(kith.org, ids)
    found = {
        (source.id, labelled.triple(keys[it.subject.entity_id], it.role or it.type, keys[it.object.entity_id]))
        for source, _, it in findings.found
    }
    sure = {(i, each) for i, example in zip(ids, examples, strict=True) for each in example.relations}
    assert found - sure <= {(i, each) for i, example in zip(ids, examples, strict=True) for each in example.arguable}
    assert len(found & sure) >= 0.9 * len(sure)


async def test_an_undo_returns_a_relation_to_whom_its_sentence_named(kith, taken):
    ana, bo, cy = await people(kith, "Ana Ruiz", "Bo Diaz", "Cy Young")
    merge = await merged(kith, cy, ana)
    await kith.memorize(SISTER)
    assert await taken(cy) == [SISTER]
    await undo(kith, merge)

    assert (await taken(cy), await triples(kith, bo)) == ([], {(ana, "family", bo)})


async def test_nothing_is_stored_of_a_text_or_an_entity_that_goes_while_it_is_read(gateway, kith, taken):
    _, bo, cy = await people(kith, "Ana Ruiz", "Bo Diaz", "Cy Young")
    entry, _ = [await kith.memorize(each) for each in (SISTER, "Bo reports to Cy.")]
    read, found = from_text.Extractor.read, []

    async def overtaken(*arguments):
        findings = await read(*arguments)
        if not found:
            found.extend(findings.found)
            await kith.mutate("updateEntry", "created", id=entry["id"], input={"content": "Nothing."})
            await kith.mutate("eraseEntity", "entityId", id=cy)
        return findings

    with patch.object(from_text.Extractor, "read", overtaken):
        assert await taken(bo) == []
    assert len(found) == 2


async def test_an_endpoint_adds_what_fits_the_names_and_its_failure_leaves_the_rules(settings, kith):
    (ana, bo), acme = await people(kith, "Ana Ruiz", "Bo Diaz"), await company(kith, "Acme")
    chat, loose = ChatEndpoint(), ["Ana takes her orders from Bo.", "Acme pays my wages.", "I draw my pay at Acme."]
    async with TestServer(chat.application) as server:
        named = {"noticing_url": str(server.make_url("/v1")), "noticing_model": "small"}
        async with running(settings.model_copy(update=named)) as worker:
            await kith.memorize(f"Nobody is named here. {loose[0]} Does Bo obey Ana?")
            await Notebook(kith).add(BO, " ".join(loose[1:]))
            await worker.link_statements(kith.org)
            assert sorted(chat.related) == sorted(loose)
            assert await triples(kith, bo) == {(ana, "reports_to", bo), (bo, "works_at", acme)}

            chat.failures.append(web.Response(status=503))
            await kith.memorize_many([{"content": each} for each in (SISTER, "Ana works at Acme.")])
            await worker.link_statements(kith.org)
    assert (chat.failures, len(chat.related)) == ([], 3)
    assert await triples(kith, ana) == {(ana, "reports_to", bo), (ana, "family", bo), (ana, "works_at", acme)}
