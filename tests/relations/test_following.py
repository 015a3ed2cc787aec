"""Search follows the relations that a question asks for."""

import pytest

from kith.relations.repository import relations
from tests.support.relations import company, people, relate

HITS = "kind content via"


@pytest.fixture(scope="module")
async def firm(gateway):
    kith = await gateway.organization()
    names = ("Bo Chen", "Ana Ruiz", "Raj Patel", "Kim Lowe", "Eve Stone", "Tom Hardy")
    ids = dict(zip(names, await people(kith, *names), strict=True))
    ids |= {name: await company(kith, name) for name in ("Acme", "Globex", "Initech", "Hooli")}
    for subject, kind, other, more in [
        ("Ana Ruiz", "family", "Bo Chen", {"role": "sister"}),
        ("Tom Hardy", "family", "Bo Chen", {"role": "husband"}),
        ("Ana Ruiz", "reports_to", "Raj Patel", {}),
        ("Bo Chen", "reports_to", "Kim Lowe", {}),
        ("Eve Stone", "reports_to", "Bo Chen", {}),
        ("Bo Chen", "works_at", "Acme", {}),
        ("Kim Lowe", "works_at", "Acme", {"role": "CFO"}),
        ("Bo Chen", "works_at", "Hooli", {"validFrom": "2019-01-01", "validUntil": "2021-01-01"}),
        ("Acme", "part_of", "Globex", {}),
        ("Initech", "supplies", "Acme", {}),
    ]:
        await relate(kith, ids[subject], kind, ids[other], **more)
    await kith.memorize_many(
        [
            {"content": f"{fact} number {number}.", "entityIds": [entity]}
            for number, entity in enumerate(ids.values())
            for fact in ("Wants invoices sent to desk", "Parks in bay")
        ]
    )
    kith.numbers = {name: number for number, name in enumerate(ids)}
    return kith


@pytest.mark.parametrize(
    ("described", "meant"),
    [
        ("Bo Chen", "Bo Chen"),
        ("Bo's sister", "Ana Ruiz"),
        ("Bo's husband", "Tom Hardy"),
        ("Ana's brother", "Bo Chen"),
        ("Bo's boss", "Kim Lowe"),
        ("the person who reports to Bo", "Eve Stone"),
        ("the person Bo reports to", "Kim Lowe"),
        ("the person managed by Bo", "Eve Stone"),
        ("the manager of Bo's sister", "Raj Patel"),
        ("Bo's sister's manager", "Raj Patel"),
        ("Bo's employer", "Acme"),
        ("Bo's former employer", "Hooli"),
        ("the parent company of Bo's employer", "Globex"),
        ("Acme's CFO", "Kim Lowe"),
        ("Acme's supplier", "Initech"),
        ("Bo's colleague", "Kim Lowe"),
    ],
)
async def test_the_entry_of_whoever_is_described_comes_first(firm, described, meant):
    [first] = await firm.query("searchMemory", HITS, query=f"Where does {described} want invoices sent?", limit=1)

    assert first["content"] == f"Wants invoices sent to desk number {firm.numbers[meant]}."
    assert (first["via"] is None) == (described == meant)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("who manages Bo's sister?", {"Ana Ruiz is Bo Chen's sister. Ana Ruiz reports to Raj Patel."}),
        ("Who works at Acme?", {"Bo Chen works at Acme.", "Kim Lowe works at Acme (CFO)."}),
        ("Where did Bo Chen work before?", {"Bo Chen works at Hooli, until 2021-01-01."}),
        ("What is Bo Chen working on?", set()),
        ("Where does Bo's boss park?", set()),
    ],
)
async def test_relations_are_hits_when_they_are_the_answer(firm, question, answers):
    hits = await firm.query("searchMemory", HITS, query=question)

    assert {hit["content"] for hit in hits if hit["kind"] == "RELATION"} == answers
    assert {hit["content"] for hit in hits[: len(answers)]} == answers
    alone = await firm.query("searchMemory", HITS, query=question, kinds=["RELATION"])
    assert {hit["content"] for hit in alone} == answers


async def test_nothing_is_followed_without_records_or_within_one_person(firm):
    question, reader = "Who manages Bo's sister?", await firm.key(permissions=["READ"])
    bo = {"email": "bo.chen@gmail.com"}

    unnamed = await reader.query("searchMemory", HITS, query=question)
    own = await firm.query("searchMemory", HITS, query=question, fields=bo)

    assert {(hit["kind"], hit["via"]) for hit in unnamed} == {("ENTRY", None)}
    assert {hit["content"] for hit in own} == {"Wants invoices sent to desk number 0.", "Parks in bay number 0."}


async def test_a_company_too_large_to_list_still_leads_to_its_people_and_its_subsidiary(kith, monkeypatch):
    monkeypatch.setattr(relations, "_HUB", 2)
    acme, small = await company(kith, "Acme"), await company(kith, "Widgetry")
    *staff, outsider = await people(kith, "Bo Chen", "Ana Ruiz", "Raj Patel", "Kim Lowe")
    for each in staff:
        await relate(kith, each, "works_at", acme)
    await relate(kith, small, "part_of", acme)
    for entity, said in ((staff[2], "Asked for SSO."), (outsider, "Asked for SSO!"), (small, "Needs an audit.")):
        await kith.memorize(said, entityIds=[entity])

    assert (await kith.search("Has anyone at Acme asked for SSO?"))[0] == "Asked for SSO."
    assert (await kith.search("What does Acme's subsidiary need?"))[0] == "Needs an audit."
