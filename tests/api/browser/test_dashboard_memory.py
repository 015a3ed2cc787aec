"""One search with its briefing, and the graph of relations."""

import re

from playwright.async_api import expect

from harness.notebooks import ANN, Notebook
from tests.api.browser.acts import HOSTILE, answer, card, choose, follow, press, row, shows_as_text


async def test_one_search_finds_every_kind_beside_the_briefing_that_an_agent_gets(visit, kith):
    desk, ann = Notebook(kith), await kith.resolve("crm", "1", name="Ann Lee", phone=ANN)
    await kith.memorize("Ann ordered a tandem bicycle.", entityIds=[ann])
    note = await desk.note(f"Wants her tandem painted green. {HOSTILE}", ANN)
    await desk.add(ANN, "My tandem has a flat tyre.")
    await kith.mutate("writePage", "key", key="prices", content="A tandem service costs ninety dollars.")
    page = await visit(kith, "/#/search?q=tandem")
    hits, briefing = card(page, "Best matches"), card(page, "Briefing")

    for kind in ("Ann Lee", "Person note", "Said by the caller", "default/prices"):
        await expect(row(hits, kind).locator("mark")).to_have_text(["tandem"])
    await shows_as_text(hits)

    await press(page, "About somebody…")
    await choose(page, "Ann Lee", "Ann Lee")
    await answer(page, "Choose")
    await page.get_by_label("As the agent").select_option("desk")
    await Notebook(kith, "sales").note("We close at six.")
    await expect(page.get_by_label("As the agent")).to_contain_text("sales")
    await expect(page.get_by_label("As the agent")).to_have_value("desk")
    await expect(hits.locator(".row")).to_have_count(3)
    told = await kith.query("briefing", "text", entityId=ann, agent="desk", question="tandem")
    await expect(briefing.locator("pre")).to_have_text(told["text"])
    await briefing.get_by_text("Its 3 sources").click()
    await expect(briefing.get_by_role("link")).to_have_count(3)

    await expect(briefing).to_contain_text("painted green")
    await kith.mutate("deleteNote", id=note)
    await expect(page.locator("main")).not_to_contain_text("painted green")
    await page.get_by_role("searchbox").fill("xqzzy wvk")
    await expect(hits).to_contain_text("Nothing matches")


async def test_a_search_shows_relations_and_says_what_it_found_through_one_or_by_a_mention(visit, kith):
    ann = await kith.resolve("crm", "1", name="Ann Lee", email="ann@one.test")
    raj = await kith.resolve("crm", "2", name="Raj Patel", email="raj@two.test")
    await kith.memorize("Wants every quote by Friday.", entityIds=[raj])
    await kith.memorize("The van was lent to Raj Patel for a week.")
    page = await visit(kith, "/#/search?q=Who+is+Ann+Lee's+manager%3F&kind=RELATION")
    hits = card(page, "Best matches")
    await expect(hits).to_contain_text("Nothing matches")

    stated = {"subject": {"entityId": ann}, "type": "reports_to", "object": {"entityId": raj}}
    await kith.mutate("relate", "id", input=stated)
    await expect(hits.locator(".meta > *")).to_have_text(["Relation", "From tester"])
    await follow(hits, "Ann Lee reports to Raj Patel.")
    await expect(card(page, "Relations")).to_contain_text("Stated by tester")

    await page.goto("/#/search?q=When+does+Ann+Lee's+manager+want+quotes%3F")
    await expect(row(hits, "by Friday")).to_contain_text("Found through: Ann Lee reports to Raj Patel.")
    await page.goto(f"/#/search?q=van&entity={raj}")
    await expect(row(hits, "The van was lent")).to_contain_text("Only mentions them")


async def test_relations_are_walked_and_corrected_while_a_colleague_adds_more(visit, kith):
    ann = await kith.resolve("crm", "1", name="Ann Lee", email="ann@one.test")
    bo = await kith.resolve("crm", "2", name="Bo Diaz", email="bo@two.test")
    acme = await kith.resolve("crm", "3", company="Acme Cycles", domain="acme.test")
    page = await visit(kith, f"/#/entities/{ann}/relations")
    graph, listed = card(page, "Graph"), card(page, "Relations")

    await press(page, "Add a relation")
    await choose(page, "Bo Diaz", "Bo Diaz")
    await answer(page, "Add", type="reports to", role=HOSTILE, validFrom="2020-01-01")
    await shows_as_text(row(listed, "Ann Lee reports to Bo Diaz"))
    employed = {"subject": {"entityId": bo}, "type": "works_at", "object": {"entityId": acme}}
    await kith.mutate("relate", "id", input=employed)
    await expect(graph.locator(".label")).to_contain_text(["reports to →", "works at →"])

    await press(listed, "Correct")
    await answer(page, "Save", validFrom="2021-01-01")
    await expect(listed.locator(".row")).to_have_text([re.compile("From Jan 1, 2021")])
    await press(listed, "Correct")
    await page.get_by_label("the other way round").check()
    await answer(page, "Save")
    await expect(listed.locator(".row")).to_have_text([re.compile("Bo Diaz reports to Ann Lee")])

    await press(page, "Find a path…")
    await choose(page, "Acme Cycles", "Acme Cycles")
    await answer(page, "Find the path")
    await expect(card(page, "Shortest path").locator(".row")).to_contain_text(["reports to", "works at"])

    await follow(graph, "Bo Diaz")
    await press(row(listed, "Acme"), "Delete")
    await answer(page, "Delete relation", says="cannot be undone")
    await press(row(listed, "Ann Lee"), "End")
    await answer(page, "End relation", until="2023-01-01")
    await expect(listed).to_contain_text("No relations")
    await page.get_by_label("As of").fill("2022-06-01")
    await expect(listed.locator(".row")).to_have_text([re.compile("Ended by tester")])
    await expect(graph.locator(".edge.faded")).to_have_count(1)
