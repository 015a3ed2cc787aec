"""A steward puts things right, while a colleague and the agents go on working."""

from playwright.async_api import expect

from harness.notebooks import ANN, BO, Notebook
from tests.api.browser.acts import HOSTILE, answer, card, choose, follow, press, row, shows_as_text


def titles(page):
    return card(page, "Timeline").locator(".row-title")


async def test_an_entry_is_edited_relinked_and_replaced_and_the_audit_log_leads_to_it(visit, kith):
    ann = await kith.resolve("crm", "C-1", name="Ann Lee", email="ann@example.test")
    await kith.resolve("crm", "C-2", email="bo@example.test")
    old = (await kith.memorize("Orders tea.\r\nBy post.", type="DECISION", entityIds=[ann]))["id"]
    colleague = await kith.key(name="sam")
    page, log = await visit(kith, f"/#/entries/{old}"), await visit(colleague, "/#/audit")

    await press(page, "Edit")
    await page.get_by_role("textbox", name="Content").fill("Orders rhubarb.\nBy post.")
    await colleague.mutate("updateEntry", "changed", id=old, input={"content": "Orders cocoa.", "summary": "Drinks"})
    await press(page, "Save")
    await expect(page.get_by_role("dialog")).to_contain_text("Orders cocoa.")
    await answer(page, "Save")
    stored = await kith.query("entry", "title summary content", id=old)
    assert stored == {"title": "Orders rhubarb.", "summary": "Drinks", "content": "Orders rhubarb.\r\nBy post."}

    await press(page, "Change…")
    await choose(page, "C-2", "bo@example.test")
    await answer(page, "Save")
    await expect(card(page, "About").get_by_role("link")).to_have_text(["bo@example.test"])
    await kith.memorize(HOSTILE, type="DECISION", entityFields={"email": "bo@example.test"})
    await press(page, "Replace…")
    await choose(page, "alert", "onerror")
    await answer(page, "Replace")
    await shows_as_text(card(page, "Details"))

    await follow(card(page, "About"), "bo@example.test")
    await follow(page, "Facts")
    facts = card(page, "Facts over time")
    await expect(facts.locator("del")).to_contain_text("Orders rhubarb.")
    await shows_as_text(facts.locator(".row-title"))
    await press(facts, "Still true…")
    await answer(page, "Make current")
    await expect(facts).to_contain_text("No facts yet")

    await expect(row(log, "Create key").get_by_role("link").first).to_have_text("sam")
    await log.get_by_role("combobox", name="Action").select_option(label="Relink entry")
    await expect(log.locator("td a")).to_have_text(["Orders rhubarb."])
    await kith.mutate("purgeEntry", "id", id=old)
    await expect(log.locator("td a")).to_have_text(["Purged entry"])


async def test_people_are_merged_and_parted_by_hand_and_the_steward_places_the_doubtful_entries(visit, kith):
    carla = await kith.resolve("crm", "1", name="Carla Diaz", email="carla@example.test")
    monica = await kith.resolve("crm", "2", name="Monica Ruiz", email="monica@example.test")
    await kith.memorize("Signed up.", userId="u-77")
    page = await visit(kith, f"/#/entities/{carla}")

    for typed, name in (("monica", "Monica Ruiz"), ("u-77", "u-77")):
        await press(page, "Merge…")
        await choose(page, typed, name)
        await answer(page, "Merge")
    history = card(page, "Merge history")
    await expect(history.locator("strong")).to_have_text(["user u-77", "Monica Ruiz (crm 2)"])
    for email in ("carla@example.test", "monica@example.test"):
        await expect(card(page, "Profile")).to_contain_text(email)

    await kith.memorize("Carla's lamp.", entityIds=[carla])
    await press(row(history, "Monica"), "Undo")
    await kith.memorize("Monica's chair.", entityIds=[carla])
    await page.get_by_role("checkbox", name="Monica's chair.").check()
    await answer(page, "Undo merge", says="Carla's lamp.")
    await expect(titles(page)).to_have_text(["Carla's lamp.", "Signed up."])

    await press(card(page, "Kept apart from"), "Stop…")
    await answer(page, "Stop keeping apart", says="Monica Ruiz")
    await expect(card(page, "Kept apart from")).to_have_count(0)

    await kith.resolve("shop", "9", email="carla@example.test")
    await kith.memorize("A shop order.", entityIds=[carla])
    await row(card(page, "Records"), "shop").locator("summary").click()
    await press(row(card(page, "Records"), "shop"), "Move to…")
    await choose(page, "ruiz", "Monica Ruiz")
    await page.get_by_role("checkbox", name="A shop order.").check()
    await answer(page, "Move record")
    await page.goto(f"/#/entities/{monica}")
    await expect(titles(page)).to_have_text(["A shop order.", "Monica's chair."])

    await page.goto("/#/audit")
    await expect(row(page, "Undo merge")).to_contain_text("Monica Ruiz (crm 2, shop 9) into Carla Diaz")
    await follow(row(page, "Move record"), "shop 9, now of")
    await expect(card(page, "Records")).to_contain_text("monica@example.test")


async def test_a_split_offers_the_doubtful_entries_and_moving_an_only_record_warns(visit, kith):
    carla = await kith.resolve("crm", "1", name="Carla Diaz", email="carla@example.test")
    await kith.resolve("till", "5", email="carla@example.test")
    for text in ("Carla's lamp.", "A till order."):
        await kith.memorize(text, entityIds=[carla])
    page = await visit(kith, f"/#/entities/{carla}")
    till = row(card(page, "Records"), "till")

    await till.locator("summary").click()
    await press(till, "Split off…")
    await page.get_by_role("checkbox", name="A till order.").check()
    await answer(page, "Split off")
    await expect(titles(page)).to_have_text(["Carla's lamp."])
    await follow(card(page, "Kept apart from"), "carla@example.test")
    await expect(titles(page)).to_have_text(["A till order."])

    await till.locator("summary").click()
    await press(till, "Move to…")
    await answer(page, "Cancel", says="It is their only record")


async def test_a_persons_page_has_all_of_them_and_erasing_asks_again_and_leaves_a_receipt(visit, gateway, kith):
    ann = await kith.resolve("crm", "C-1041", name="Ann Lee", email="ann@example.test", phone=ANN)
    bo = await kith.resolve("crm", "C-7", name="Bo Chen", phone=BO)
    shelved = (await kith.memorize("Had a kayak.", entityIds=[ann]))["id"]
    await kith.mutate("setEntryStatus", "id", id=shelved, status="ARCHIVED")
    await kith.memorize("They share a van.", entityIds=[ann, bo])
    desk, sales = Notebook(kith), Notebook(kith, "sales")
    await sales.note("Wants a tandem.", "ann@example.test")
    page = await visit(kith, "/#/entities?q=C-1041")
    await follow(page, "Ann Lee")
    await follow(page, "Archived")
    await expect(titles(page)).to_have_text(["Had a kayak."])

    await follow(page, "Facts")
    await expect(card(page, "Facts over time")).to_contain_text("Wants a tandem.")
    for said in ("I live in Leeds.", "I've moved to York."):
        await desk.add(ANN, said)
    await gateway.link_statements(kith.org)
    await expect(row(page, "York").locator("del")).to_have_text("I live in Leeds.")
    await desk.note("Has a parrot.", ANN)
    await follow(page, "Notes and calls")
    await expect(card(page, "Notes").locator(".note-text")).to_have_text(["Has a parrot.", "Wants a tandem."])
    await expect(card(page, "Conversations").locator(".row")).to_have_count(2)

    await press(page, "Erase…")
    await expect(page.get_by_role("dialog")).to_contain_text("2 notes")
    await desk.note("Has a dog.", ANN)
    await press(page, "Erase for good")
    await expect(page.get_by_role("alert")).to_contain_text("Nothing was erased")
    await answer(page, "Erase for good", says="3 notes")
    await expect(card(page, "Deleted")).to_contain_text("2 conversations")
    await follow(card(page, "Left to check"), "They share a van.")
    await expect(card(page, "About").get_by_role("link")).to_have_text(["Bo Chen"])
    await page.go_back()
    await page.reload()
    await expect(card(page, "Deleted")).to_contain_text("3 notes")


async def test_an_agent_is_created_and_its_calls_come_and_go_while_a_colleague_watches(visit, gateway, kith):
    page = await visit(kith, "/#/agents")
    watching = await visit(await kith.key(name="sam", audiences=["sales"]), "/#/agents")
    await expect(page.locator(".notice")).to_contain_text("press New agent")
    await press(page, "New agent")
    await answer(page, "Create", name="desk")
    await expect(card(page, "Lines")).to_contain_text("0 of 20")
    await follow(watching, "desk")
    await follow(watching, "Conversations")
    await expect(watching.locator("main")).to_contain_text("No conversations here")

    desk = Notebook(kith)
    call = await desk.start(ANN, "My brakes squeal.")
    await expect(row(watching, "squeal")).to_contain_text("Open")
    await desk.end(call)
    await gateway.services.notebooks.jobs.run(kith.org, call)
    await expect(row(watching, "squeal")).to_contain_text("Noticed")
    await desk.note("Has a parrot.", ANN, conversationId=call)
    await follow(watching, "Notes")
    await follow(watching, "People")
    await expect(watching.locator("main")).to_contain_text("Has a parrot.")
    await page.goto(f"/#/conversations/{call}")
    await press(page, "Change audience")
    await answer(page, "Save", audience="finance")
    await expect(watching.locator("main")).to_contain_text("No notes here")

    for key in (ANN, BO):
        await desk.start(key, "Anybody there?")
    await press(page, "Delete…")
    await answer(page, "Delete conversation")
    await expect(page.locator(".row-title")).to_have_text([BO, ANN])
    await follow(page, BO)
    await press(page, "Erase the caller…")
    await answer(page, "Erase for good", says="1 conversation")
    await page.locator(".back").click()
    await press(page, "Erase somebody…")
    await answer(page, "Look up", contactKey="(555) 010-1234")
    await answer(page, "Erase for good", says="1 conversation")
    assert await kith.query("conversations", "totalCount") == {"totalCount": 0}


async def test_the_erase_dialog_shows_the_names_in_its_advice_as_code(visit, kith):
    await Notebook(kith).note("Is new.", "user:una@example.test")
    page = await visit(kith, "/#/entities")
    await press(page, "Erase somebody…")
    await answer(page, "Look up", contactKey="una@example.test")

    await expect(page.locator("dialog code")).to_have_text(["userId", "user:"])
