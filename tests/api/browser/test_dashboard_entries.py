"""The overview, search, entities and the review queue."""

import json
import re

from playwright.async_api import expect

from harness import tour
from harness.notebooks import Notebook
from tests.api.browser.acts import HOSTILE, answer, card, follow, press, row, shows_as_text


async def test_writes_appear_in_the_feed_and_a_bulk_load_does_not_flood_it(visit, kith):
    page = await visit(kith)
    feed = card(page, "Live feed")
    await expect(feed).to_contain_text("Nothing has been written yet")
    requests = []
    page.on("request", lambda sent: requests.append(sent.url))

    await kith.memorize_many([{"content": f"Parcel {number} left."} for number in range(300)])
    await expect(page.locator(".tile strong").first).to_have_text("300")
    await expect(feed.locator(".row")).to_have_count(12)
    assert len(requests) < 30

    await kith.memorize(HOSTILE, author=HOSTILE, occurredAt="2020-01-01T00:00:00Z")
    await shows_as_text(feed.locator(".row").first)
    note = await Notebook(kith).note("We close at six.")
    await expect(feed.locator(".row").first).to_contain_text("We close at six.")
    await kith.mutate("deleteNote", id=note)
    await expect(feed).not_to_contain_text("We close at six.")


async def test_search_marks_matches_and_keeps_its_filters_in_the_address(visit, kith):
    await kith.memorize_many([{"content": f"Parcel {number} left."} for number in range(21)])
    await kith.memorize(f"{'Filler words. ' * 80}The café refunded her. {HOSTILE}", title=HOSTILE, type="DECISION")
    page = await visit(kith, "/#/search")
    await press(page, "Show more")
    await expect(page.locator(".row")).to_have_count(22)

    await page.get_by_role("searchbox").fill("the cafe refunds")
    await page.get_by_role("combobox", name="Type").select_option("DECISION")
    await expect(page).to_have_url(re.compile(r"\?q=the\+cafe\+refunds&type=DECISION$"))
    await page.reload()
    await expect(page.locator("mark")).to_have_text(["café", "refunded"])
    await shows_as_text(page.locator(".row"))

    await follow(page, HOSTILE)
    await shows_as_text(card(page, "Content"))
    await press(page, "Change status")
    await page.get_by_role("combobox").select_option("RESOLVED")
    await answer(page, "Save")
    await expect(card(page, "Status history")).to_contain_text("Resolved, by tester")
    await press(page, "Purge…")
    await answer(page, "Purge entry", says="cannot be undone")
    await expect(page.locator("main")).not_to_contain_text("alert")


async def test_an_entity_shows_its_story_and_can_be_unmerged_exported_and_erased(visit, kith):
    kept = await kith.resolve("crm", "1", name=HOSTILE, email="ann@example.test", remark=HOSTILE)
    absorbed = await kith.resolve("shop", "2", email="bo@example.test")
    await kith.memorize("Ordered a lamp.", entityIds=[kept], author="sales")
    await kith.memorize("Returned a chair.", entityIds=[absorbed])
    await kith.mutate("mergeEntities", "id", keepId=kept, absorbId=absorbed)
    page = await visit(kith, "/#/entities?q=ann@example.test")
    await page.locator("td a").click()

    await expect(card(page, "Timeline").locator(".row-title")).to_have_text(["Returned a chair.", "Ordered a lamp."])
    await expect(card(page, "Graph").locator(".node")).to_have_count(2 + 1 + 2 + 2)
    await expect(card(page, "Graph").locator(".edge")).to_have_count(2 + 2 + 2)
    await shows_as_text(card(page, "Records"))

    await press(page, "Undo")
    await answer(page, "Undo merge")
    await expect(card(page, "Merge history")).to_contain_text("Undone by tester")
    await expect(card(page, "Timeline").locator(".row-title")).to_have_text(["Ordered a lamp."])
    await shows_as_text(page.locator("h1"))
    await shows_as_text(card(page, "Graph"))

    async with page.expect_download() as download:
        await press(page, "Export")
    assert "Ordered a lamp." in str(json.loads((await (await download.value).path()).read_bytes()))

    await press(page, "Erase…")
    await answer(page, "Cancel", says="1 entry, with revisions")
    assert await kith.query("entity", "id", id=kept)
    await press(page, "Erase…")
    await answer(page, "Erase for good")
    await expect(card(page, "Deleted")).to_contain_text("1 entry, with revisions")
    assert await kith.query("entity", "id", id=kept) is None


async def test_a_decided_pair_keeps_its_place_and_a_keep_apart_can_be_taken_back(visit, kith):
    for name, city in (("Daniel Cho", "Gresham"), ("Noor Haddad", "Portland"), ("Amara Diallo", "Tigard")):
        await kith.resolve("crm", name, name=name, city=city, email=f"{city}@example.test")
        await kith.resolve(HOSTILE, name, name=name, city=city)
    page, colleague = await visit(kith, "/#/reviews"), await visit(await kith.key(name="sam"), "/#/reviews")
    daniel, noor = (page.locator("article").filter(has_text=name) for name in ("Daniel", "Noor"))
    await expect(row(daniel, "City").locator("td")).to_contain_text(["Gresham", "Gresham", "Same"])
    await shows_as_text(daniel)

    await press(daniel, "Same, merge")
    await expect(daniel).to_contain_text("Accepted by tester")
    await page.mouse.down()  # The second click of a slow double click.
    await page.mouse.up()
    await press(colleague.locator("article").filter(has_text="Noor"), "Different")
    await answer(colleague, "Keep apart")
    await expect(noor).to_contain_text("Rejected by sam")
    assert (await kith.query("entities", "totalCount"))["totalCount"] == 5

    await press(noor, "Ask again…")
    await answer(page, "Stop keeping apart")
    await expect(colleague.get_by_role("button", name="Same, merge")).to_have_count(2)
    await follow(page, "Accepted")
    await expect(page.locator("article")).to_contain_text(["Daniel"])


async def test_the_overview_counts_what_the_api_counts(visit, demo):
    stats = (await demo.query("stats", "entries { total byAgent { key count } }"))["entries"]
    page = await visit(demo, "/#/?days=all")
    await page.wait_for_selector(tour.SETTLED)

    await expect(page.locator(".tile strong").first).to_have_text(str(stats["total"]))
    await expect(page.get_by_role("img", name=re.compile(f"Entries: {stats['total']}$"))).to_be_visible()
    await follow(card(page, "Entries by agent"), stats["byAgent"][0]["key"])
    await expect(card(page, "Newest first")).to_contain_text(f"{stats['byAgent'][0]['count']} entries")
