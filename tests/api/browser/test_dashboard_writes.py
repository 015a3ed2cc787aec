"""A write happens once, however it is asked for."""

import asyncio

from playwright.async_api import expect

from harness.notebooks import Notebook
from tests.api.browser.acts import answer, lose_next_reply, press, row, writes


async def test_a_lost_reply_or_a_double_click_writes_once_and_a_sent_write_cannot_be_cancelled(visit, kith):
    notebook = Notebook(kith)
    await notebook.note("We close at five.")
    page = await visit(kith, "/#/agents/desk/notes", expected=["ERR_FAILED"])
    await press(page, "Add a note")
    await page.locator("dialog [name=content]").fill("We open at nine.")
    await lose_next_reply(page)
    await press(page, "Save")
    await expect(page.get_by_role("alert")).to_contain_text("try again")
    [added] = (await kith.query("notes", "nodes { id }", first=1))["nodes"]
    await kith.mutate("correctNote", "id", id=added["id"], content="We open at ten.")

    held = asyncio.Queue()
    await page.route("**/graphql", lambda route: held.put(route) if writes(route) else route.fallback())
    await press(page, "Save")
    retry = await held.get()
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("button", name="Cancel")).to_be_disabled()
    await retry.continue_()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.unroute("**/graphql")
    assert await notebook.listed() == ["We open at ten.", "We close at five."]

    pin = row(page, "five").get_by_role("button", name="Remember always")
    await pin.click()
    await row(page, "five").get_by_role("button", name="Unpin").hover()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await press(row(page, "ten"), "Delete")
    await answer(page, "Delete note")
    assert (await kith.query("notes", "nodes { rememberAlways }"))["nodes"] == [{"rememberAlways": True}]
