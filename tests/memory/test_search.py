"""One search over entries, notes, turns and pages."""

import pytest

from harness.client import refusal
from harness.notebooks import Notebook
from kith.search.excerpts import excerpt

U, V = "user:u", "user:v"


@pytest.fixture
async def filled(kith, desk):
    for user in "uv":
        await kith.memorize(f"kayak entry {user}", userId=user)
        await desk.note(f"kayak note {user}", f"user:{user}")
        await desk.add(f"user:{user}", f"kayak turn {user}")
        await kith.mutate("writePage", "id", key=user, content=f"kayak page {user}", userId=user)
    await desk.note("kayak business")
    await desk.note("kayak working", scope="PER_SESSION", sessionKey="s")
    await kith.memorize("kayak project", project="shop", tags=["x"])
    await kith.mutate("writePage", "id", folder="shop", key="plan", content="kayak plan")


async def found(book, contact=None, **arguments):
    return {each.removeprefix("kayak ") for each in await book.search("kayak", contact, **arguments)}


@pytest.mark.usefixtures("filled")
async def test_a_search_covers_the_person_project_or_organization_that_it_names(kith, desk, stranger):
    theirs, open_to_all = (
        {"entry u", "note u", "turn u", "page u"},
        {"entry u", "entry v", "business", "project", "plan"},
    )
    entity = (await kith.query("entries", "nodes { entities { id } }", filter={"userId": "u"}))["nodes"][0]["entities"]

    for naming in ({"userId": "u"}, {"filter": {"userId": "u"}}, {"entityId": entity[0]["id"]}, {"contactKey": U}):
        assert await found(desk, **naming) == theirs
    assert await found(desk) == open_to_all
    assert await found(desk, everybody=True) == open_to_all | theirs | {"note v", "turn v", "page v"}
    assert await found(desk, project="shop") == {"project", "plan"}
    assert await found(desk, filter={"tags": ["x"]}) == {"project"}
    assert await found(desk, U, kinds=["TURN", "PAGE"]) == {"turn u", "page u"}
    assert await found(desk, userId="nobody") == await found(desk, userId="v", entityId=entity[0]["id"]) == set()
    assert await found(Notebook(stranger), U) == await found(Notebook(stranger), everybody=True) == set()
    assert (await refusal(found(Notebook(await kith.key(permissions=["READ"])), everybody=True))).code == "FORBIDDEN"


@pytest.mark.usefixtures("filled")
async def test_another_agent_finds_a_notebook_only_while_it_is_shared_and_on(kith, gateway):
    other, open_to_all = Notebook(await kith.key(agent="other"), "other"), {"entry u", "page u"}
    assert await found(other, U) == open_to_all

    await kith.mutate("setNotebookShared", "shared", agent="desk", shared=True)
    assert await found(other, U) == open_to_all | {"note u", "turn u"}
    assert await other.listed() == []

    await kith.mutate("setMemoryEnabled", "name", agent="desk", enabled=False)
    assert await found(other, U) == open_to_all


async def test_without_the_entitlement_only_entries_and_pages_are_found(kith, desk, gateway):
    await kith.memorize("kayak entry", userId="u")
    await desk.add(U, "kayak turn")
    [organization] = [each for each in await gateway.services.organizations.every() if each.id == kith.org]

    await gateway.services.organizations.entitle(organization, False)

    assert await found(desk, U) == {"entry"}


async def test_an_excerpt_has_the_words_before_code_unless_the_code_answers(kith):
    code = "\n".join(f'<li class="nav_item">{n}</li>' for n in range(60))
    await kith.memorize(
        f'My navbar will not collapse on phones.\n{code}\n<nav class="navbar" id="zephyr"></nav>\n{code}'
    )

    async def excerpt(question):
        return (await kith.query("searchMemory", "excerpt", query=question))[0]["excerpt"]

    assert (await excerpt("navbar class")).startswith("My navbar")
    assert "zephyr" in await excerpt("zephyr")


async def test_a_hit_has_the_whole_sentences_that_matched_with_its_kind_date_and_source(kith):
    filler = "The committee met and adjourned without a vote. " * 60
    await kith.memorize(
        f"{filler}The spare key is with Mrs. Okafor. {filler}", sourceId="minutes", occurredAt="2024-05-01"
    )

    [hit] = await kith.query("searchMemory", "kind source occurredAt excerpt relevance", query="who has the spare key?")

    assert (hit["kind"], hit["source"], hit["occurredAt"][:10]) == ("ENTRY", "minutes", "2024-05-01")
    assert "The spare key is with Mrs. Okafor." in hit["excerpt"]
    assert (hit["excerpt"][:3], hit["excerpt"][-1], len(hit["excerpt"]) <= 420) == ("The", ".", True)
    assert 0 < hit["relevance"] < 1


async def test_lists_and_searches_filter_on_metadata_as_it_now_is(kith):
    pro = await kith.memorize("Pro", type="FACT", metadata={"plan": "pro", "seats": 5, "site": {"tags": ["eu", "b2b"]}})
    await kith.memorize("Free", type="PREFERENCE", metadata={"plan": "free", "seats": "5"})

    for wanted in ({"plan": "pro"}, {"seats": 5.0}, {"site": {"tags": "eu"}, "plan": "pro"}):
        assert await kith.titles(filter={"metadata": wanted}) == await kith.search("plan", metadata=wanted) == ["Pro"]
    await kith.mutate("updateEntry", "created", id=pro["id"], input={"metadata": {"plan": "free"}})
    assert await kith.search("plan", metadata={"plan": "pro"}) == []
    assert (await refusal(kith.search("plan", metadata={"plan": {}}))).code == "INVALID"


@pytest.mark.parametrize(
    ("organization", "given", "day"),
    [
        (None, {"occurredAt": "2026-03-18T02:00:00Z"}, "2026-03-17"),
        ("america/los_angeles", {"occurredAt": "2026-03-18T02:00:00Z"}, "2026-03-16"),
        ("America/Los_Angeles", {"occurredAt": "2026-03-18"}, "2026-03-17"),
        ("America/Los_Angeles", {"occurredAt": "2026-03-18T20:00:00Z", "timeZone": "Asia/Tokyo"}, "2026-03-18"),
        (None, {"occurredAt": "2026-03-18T08:00:00+10:00"}, "2026-03-17"),
    ],
)
async def test_yesterday_is_shown_with_its_date_in_the_zone_where_it_was_said(kith, desk, organization, given, day):
    await kith.mutate("configureOrganization", "id", settings={"timeZone": organization})
    await desk.add(U, "I sold the boat yesterday.", **given)
    await kith.mutate("configureOrganization", "id", settings={"timeZone": "Pacific/Kiritimati"})

    assert await desk.search("boat", U, select="excerpt") == [f"I sold the boat yesterday [{day}]."]


async def test_a_question_about_a_date_finds_what_was_told_weeks_later(kith, desk):
    for day in range(1, 29):
        await desk.add(U, f"What should I do about dinner number {day}?", occurredAt=f"2026-05-{day:02}")
    await desk.add(U, "My knees still ache from abseiling 20 days ago.", occurredAt="2026-04-03")

    assert "abseiling" in (await desk.search("What did she do on 14 March 2026?", U))[0]
    assert (await refusal(desk.search("anything", U, timeZone="Mars/Olympus"))).extensions["field"] == "timeZone"


def test_an_excerpt_has_the_opening_when_a_later_passage_matched_only_by_it():
    walks = "Likes long walks by the sea. " * 20
    text = f"Is allergic to peanuts.\n\n{'Owns a dog. ' * 50}{walks}"

    def found(question):
        return excerpt(text, question, lambda: [text[:500], f"Is allergic to peanuts.\n{walks}"], 1)

    assert "peanuts" in found("allergic to what?")
    assert "walks" in found("allergic to exercise?")
