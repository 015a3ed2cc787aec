"""An agent's lines, notes, sheets and conversations."""

from playwright.async_api import expect

from harness.notebooks import ANN, BO, Notebook
from tests.api.browser.acts import HOSTILE, answer, card, follow, press, row, shows_as_text


async def test_lines_are_edited_within_their_bounds_and_memory_is_switched(visit, kith):
    notebook = Notebook(kith, f"a/b?c#d+e%20&{HOSTILE}")
    await notebook.line("Their allergies")
    page = await visit(kith, "/#/agents")
    await follow(page, "a/b?c#d")
    lines = card(page, "Lines")

    await press(page, "Add a line")
    await page.get_by_label("What to pick up").fill("x" * 301)
    await press(page, "Save")
    await expect(page.get_by_role("alert")).to_contain_text("300")
    await answer(page, "Save", text=HOSTILE)
    await shows_as_text(lines)
    await expect(lines).to_contain_text("2 of 20")

    await press(row(lines, "allergies"), "Reword")
    await answer(page, "Save", text="Their diet")
    await press(row(lines, "diet"), "Count")
    await answer(page, "Count", question="What do they eat?", answers="Meat\nPlants")
    await expect(card(page, "What do they eat?")).to_be_visible()
    await press(row(lines, "diet"), "Remove")
    await answer(page, "Remove line", says="with its question and answers")
    await expect(lines).to_contain_text("1 of 20")

    await page.get_by_role("switch").press("Space")
    await expect(page.get_by_role("switch")).not_to_be_checked()
    await expect(page.get_by_role("switch")).to_be_focused()
    assert await kith.query("agent", "memoryEnabled", name=notebook.agent) == {"memoryEnabled": False}


async def test_tallies_are_charted_and_a_conversation_shows_what_was_known_and_noted(visit, demo):
    page = await visit(demo, "/#/agents/front-desk")
    tallies = card(page, "How do customers find us?")
    await expect(tallies.locator(".bars")).to_contain_text("A friend2")
    await expect(tallies.get_by_role("img", name="A friend: 2")).to_be_visible()
    await follow(tallies, "A friend")
    for then, friends in (("Other", 1), ("A friend", 2)):
        await press(row(page, "next door"), "Move")
        await page.get_by_role("dialog").get_by_label("Answer").select_option(then)
        await press(page, "Move note")
        await expect(row(page, "next door")).to_have_count(0)
        await expect(card(page, "Answers")).to_contain_text(f"A friend{friends}")
        await follow(card(page, "Answers"), then)
    await expect(card(page, "Notes under “A friend”").locator(".row")).to_have_count(2)

    await follow(page, "Lines of front-desk")
    await follow(page, "Conversations")
    await row(page, "My gears are skipping").get_by_role("link").click()

    await expect(card(page, "What it knew")).to_contain_text("Never promise a same-day repair")
    await expect(card(page, "What was said").locator(".turn")).to_have_count(8)
    await expect(card(page, "What it noted")).to_contain_text("Line: What bike they ride")


async def test_business_notes_are_added_corrected_and_deleted(visit, kith):
    notebook = Notebook(kith)
    await notebook.note("We close at five.")
    page = await visit(kith, "/#/agents/desk/notes")

    await press(page, "Correct")
    await answer(page, "Save", content="We close at six.")
    await press(row(page, "six"), "Remember always")
    await expect(row(page, "six")).to_contain_text("Remembered always")
    await press(page, "Add a note")
    await answer(page, "Save", content=HOSTILE)
    await shows_as_text(card(page, "Notes"))
    await press(row(page, "alert"), "Delete")
    await answer(page, "Delete note", says=HOSTILE)

    await expect(page.locator(".row")).to_have_count(1)
    assert await notebook.listed() == ["We close at six."]


async def test_a_forgotten_note_leaves_every_open_screen(visit, kith):
    notebook, other = Notebook(kith), Notebook(kith, "sales")
    doomed = await notebook.note("Has a parrot.", ANN)
    await notebook.note(HOSTILE, ANN)
    await notebook.note("Has a dog.", BO)
    await other.note("Wants a tandem.", ANN)
    watching = await visit(kith, f"/#/conversations/{await notebook.start(ANN, HOSTILE, searchable=True)}")
    await shows_as_text(card(watching, "What was said"))
    await shows_as_text(card(watching, "What it knew"))
    page = await visit(kith, "/#/agents/desk/sheets")
    await page.get_by_role("searchbox").fill("010-1234")
    await expect(page.locator("td a")).to_have_text([ANN])
    await follow(page, ANN)

    await press(row(page, "parrot"), "Correct")
    await kith.mutate("deleteNote", id=doomed)
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(page.locator(".heading")).to_contain_text("1 note")
    await expect(page.locator("body")).not_to_contain_text("parrot")

    await press(page, "Forget…")
    await answer(page, "Forget", says="desk will lose its 1 note")
    await expect(page.locator("body")).to_contain_text("1 note deleted, 1 turn withdrawn")
    await expect(page.locator("td a")).to_have_text([BO])
    await expect(card(watching, "What it knew")).to_contain_text("It reread nothing")
    assert await other.listed() == ["Wants a tandem."]
