"""What relations and mentions bring into a briefing or a declaration, and what they must not."""

import pytest

from kith.relations.repository import relations
from tests.support.relations import company, people, relate

HOLD, LEAVING = "Under a legal hold: promise no discounts.", "Threatened to leave over the discounts."
QUESTIONS = pytest.mark.parametrize("question", [None, "What about discounts?"])


async def briefed(kith, question=None, **whom):
    return (await kith.query("briefing", "text", question=question, **whom))["text"]


async def at_acme(kith):
    acme = await company(kith, "Acme", plan="Enterprise")
    bo, ana, kim = await people(kith, "Bo Chen", "Ana Ruiz", "Kim Lowe")
    for each in (bo, ana):
        await relate(kith, each, "works_at", acme)
    await kith.memorize(HOLD, entityIds=[acme])
    await kith.memorize(LEAVING, entityIds=[bo])
    await kith.memorize("Gets secret discounts, unlike Bo Chen.", entityIds=[ana, acme])
    await kith.memorize("An outsider who wants discounts.", entityIds=[kim])
    return acme, bo, ana


@QUESTIONS
@pytest.mark.parametrize("listed", [1, 300])
async def test_a_person_and_their_company_hear_of_each_other_but_not_colleagues(kith, question, listed, monkeypatch):
    monkeypatch.setattr(relations, "_HUB", listed)
    acme, bo, _ = await at_acme(kith)
    await kith.memorize("A user with discounts of their own, who met Bo Chen.", userId="u1", entityIds=[acme])

    his, its = await briefed(kith, question, entityId=bo), await briefed(kith, question, entityId=acme)

    assert f'about "Acme": "{HOLD}"' in his
    assert (LEAVING in his, "secret" in his, "outsider" in his, "A user" in his) == (True, False, False, False)
    assert f'about "Bo Chen": "{LEAVING}"' in its
    assert (HOLD in its, "secret" in its, "outsider" in its) == (True, True, False)


async def test_a_briefing_opens_with_a_profile_and_names_only_for_a_key_with_records(kith):
    acme, bo, _ = await at_acme(kith)
    await kith.resolve("crm", "1", name="Bo Chen", email="bo.chen@gmail.com", title="CFO", salary="90000")

    assert (await briefed(kith, entityId=bo)).splitlines()[2] == (
        'Profile: "Name: Bo Chen. Title: CFO. Bo Chen works at Acme."'
    )
    assert "Plan: Enterprise." in await briefed(kith, entityId=acme)
    plain = await briefed(await kith.key(permissions=["READ"]), entityId=bo)
    assert (f'about their company: "{HOLD}"' in plain, "Acme" in plain, "CFO" in plain) == (True, False, False)


@QUESTIONS
async def test_a_records_employer_counts_only_with_records_and_ones_own_word_not_at_all(kith, question):
    acme = await company(kith, "Acme", domain="acme.test")
    await kith.memorize(HOLD, entityIds=[acme])
    bo = await kith.resolve("crm", "1", name="Bo Chen", email="bo@acme.test", company="Acme")
    raw = {"name": "Mal Ory", "email": "mal@acme.test", "company": "Acme"}
    await kith.memorize("I work at Acme, and want discounts.", userId="mal", entityFields=raw)

    assert HOLD in await briefed(kith, question, entityId=bo)
    assert HOLD not in await briefed(await kith.key(permissions=["READ"]), question, entityId=bo)
    assert HOLD not in await briefed(kith, question, userId="mal")


@QUESTIONS
async def test_an_ended_job_brings_nothing(kith, question):
    acme, [bo] = await company(kith, "Acme"), await people(kith, "Bo Chen")
    await relate(kith, bo, "works_at", acme, validFrom="2019-01-01", validUntil="2021-01-01")
    await kith.memorize(HOLD, entityIds=[acme])
    await kith.memorize(LEAVING, entityIds=[bo])

    assert HOLD not in await briefed(kith, question, entityId=bo)
    assert LEAVING not in await briefed(kith, question, entityId=acme)


@QUESTIONS
async def test_mentions_are_marked_and_need_a_name_that_is_theirs_alone(kith, question):
    bo, _ = await people(kith, "Bo Chen", "Bo Diddley")
    await kith.memorize("Bo Chen was promised discounts.")
    await kith.memorize("Bo asked about discounts.")
    await kith.memorize("Bo Diddley gets no discounts.")

    text = await briefed(kith, question, entityId=bo)
    hits = await kith.query("searchMemory", "content mention", query="discounts", entityId=bo)

    assert ('(mentions them): "Bo Chen was promised' in text, "asked" in text, "Diddley" in text) == (
        True,
        False,
        False,
    )
    assert hits == [{"content": "Bo Chen was promised discounts.", "mention": True}]
    assert await kith.search("discounts", entityId=bo) == []
    assert "promised" not in await briefed(await kith.key(permissions=["READ"]), question, entityId=bo)


async def test_intents_warn_between_a_company_and_its_people_and_hold_nothing(kith):
    acme, bo, ana = await at_acme(kith)

    async def declare(author, *entities):
        wanted = {"title": f"{author} acts", "author": author, "exclusive": True, "entityIds": entities}
        made = await kith.mutate("declareIntent", "granted others { related entry { title } }", input=wanted)
        return made["granted"], [(each["entry"]["title"], each["related"]) for each in made["others"]]

    assert await declare("support", ana) == (True, [])
    assert await declare("legal", acme) == (True, [("support acts", True)])
    assert await declare("sales", bo) == (True, [("legal acts", True)])
    assert await declare("late", bo) == (False, [("sales acts", False), ("legal acts", True)])
    his, its = await briefed(kith, entityId=bo), await briefed(kith, entityId=acme)
    assert ('"legal" about their company: "legal acts"' in his, "support acts" in his) == (True, False)
    assert all(f"{author} acts" in its for author in ("support", "legal", "sales"))


@QUESTIONS
async def test_an_erased_colleagues_entries_do_not_become_the_companys_own(gateway, kith, question):
    acme, bo, ana = await at_acme(kith)
    users = await kith.memorize("Will resign over the secret discounts.", userId="u1", entityIds=[acme])
    await kith.mutate("declareIntent", "granted", input={"title": "A secret call", "entityIds": [ana, acme]})
    await kith.mutate("eraseEntity", "entityId", id=ana)
    await kith.mutate("erasePerson", "entityId", userId="u1")
    await kith.mutate("updateEntry", "created", id=users["id"], input={"tags": ["hr"]})

    his = await briefed(kith, question, entityId=bo)
    recalled = await kith.query("recall", "nodes { content }", entityId=bo, mentions=True)

    assert (HOLD in his, "secret" in his) == (True, False)
    assert recalled["nodes"] == [{"content": LEAVING}]
    assert "Gets secret discounts" in await briefed(kith, question, entityId=acme)
    assert await gateway.breaches(kith.org) == []


@pytest.mark.parametrize("listed", [0, 300])
async def test_an_entry_about_any_person_confirms_no_employer(gateway, kith, listed, monkeypatch):
    monkeypatch.setattr(relations, "_HUB", listed)
    acme, staff = await company(kith, "Acme"), await people(kith, "Bo Chen", "Mal Ory", "Kim Lowe", "Lee Park")
    await kith.memorize(HOLD, entityIds=[acme])
    for place, each in enumerate(staff):
        await kith.memorize(f"Has locker {place}.", entityIds=[each])
    await kith.memorize("Bo Chen works at Acme.")
    await kith.memorize("Mal Ory works at Acme.", entityFields={"email": "mals.other.address@gmail.com"})
    kims, lees = [await kith.memorize(f"{name} works at Acme.") for name in ("Kim Lowe", "Lee Park")]
    await gateway.link_statements(kith.org)
    await kith.mutate("relinkEntry", "id", id=kims["id"], toEntityId=staff[2])
    await kith.mutate("updateEntry", "created", id=lees["id"], input={"userId": "u1"})

    its = await briefed(kith, entityId=acme)
    assert [HOLD in await briefed(kith, entityId=each) for each in staff] == [True, False, False, False]
    assert [f"locker {place}" in its for place in range(4)] == [True, False, False, False]
    assert await gateway.breaches(kith.org) == []
