"""Keys, the audit log and the explorer."""

import re

from playwright.async_api import expect

from harness.client import Client
from tests.api.browser.acts import HOSTILE, answer, card, lose_next_reply, press, row, shows_as_text


async def test_the_audit_log_says_who_did_what(visit, kith):
    await kith.mutate("writePage", "key", key="plans", content="Plans.")
    await kith.mutate("deletePage", key="plans")
    await Client(kith.http, kith.secret, {"X-Kith-Agent": "bo"}).mutate("configureOrganization", "name", settings={})
    page = await visit(kith, "/#/audit")
    await expect(row(page, "Delete page")).to_contain_text("tester")
    await expect(row(page, "Configure organization")).to_contain_text("tester, claiming to be bo")
    action = page.get_by_role("combobox", name="Action")
    await expect(action).to_contain_text("Delete page")
    await expect(action).to_have_value("")

    await action.select_option(label="Create key")
    await kith.mutate("revokeKey", "id", id=(await (await kith.key(name="sam")).query("me", "keyId"))["keyId"])
    await expect(action).to_contain_text("Revoke key")
    await expect(action).to_have_value("create_key")
    await page.get_by_label("By").fill("nobody")
    await expect(page.locator("main")).to_contain_text("No event matches")


async def test_a_key_is_shown_once_and_revoking_it_signs_its_holder_out(visit, kith):
    await kith.key(name="temporary", expiresAt="2999-03-06T08:00:00Z", audiences=["sales", "finance", "purchasing"])
    page = await visit(kith, "/#/keys", timezone_id="America/Los_Angeles")
    await expect(row(page, "temporary")).to_contain_text("Last day Mar 5, 2999")
    await expect(row(page, "temporary").get_by_role("button", name="Revoke")).to_be_in_viewport(ratio=1)
    await press(row(page, "temporary"), "Set expiry")
    await expect(page.get_by_label("Last day")).to_have_value("2999-03-05")
    await answer(page, "Save")
    await expect(page.locator(".toast")).to_have_text("Nothing changed")
    await press(row(page, "temporary"), "Set expiry")
    await answer(page, "Save", day="2999-04-01")
    await expect(row(page, "temporary")).to_contain_text("Last day Apr 1, 2999")

    await press(page, "Make a key")
    await page.locator("dialog [name=name]").fill("a" * 5000)
    await press(page, "Make key")
    await expect(page.get_by_role("alert")).to_have_text(re.compile(r"^name: .* at most \d+ characters.$"))
    await answer(page, "Make key", name=HOSTILE, audiences="sales, finance")
    made = Client(kith.http, await page.locator(".secret code").inner_text())
    await answer(page, "Done")
    await shows_as_text(page.locator("tbody"))

    assert made.secret not in await page.content()
    me = await made.query("me", "permissions audiences")
    assert (me["permissions"], set(me["audiences"])) == (["READ"], {"sales", "finance"})

    holder = await visit(made, expected=["401"])
    await expect(holder.get_by_role("heading", name="Overview")).to_be_visible()
    await press(row(page, "alert"), "Revoke")
    await answer(page, "Revoke key", says="cannot be undone")
    await expect(row(page, "alert")).to_contain_text("Revoked")
    await expect(holder.get_by_role("heading", name="Sign in to Kith")).to_be_visible()


async def test_the_explorer_runs_its_examples_and_asks_before_what_cannot_be_undone(visit, kith):
    page = await visit(kith, "/#/explorer", expected=["ERR_FAILED"])
    editor, result, schema = page.get_by_role("textbox", name="Operation"), card(page, "Result"), card(page, "Schema")
    examples = {"Who am I?": "me", "Memorize": "memorize", "Search": "search", "Agents and their lines": "agents"}
    for example, field in (examples | {"Entities and their entries": "entities"}).items():
        await page.get_by_label("Examples").select_option(example)
        await editor.press("Control+Enter")
        await expect(result).to_contain_text(f'"data": {{ "{field}":')

    await schema.get_by_role("searchbox").fill("recallNotes")
    await press(schema, "NoteHit")
    await expect(schema).to_contain_text("A note that a question brought to mind.")

    entry = (await kith.memorize(HOSTILE))["id"]
    await editor.fill("mutation ($id: ID!) { purgeEntry(id: $id) { purged } }")
    await page.get_by_role("textbox", name="Variables").fill("{id")
    await press(page, "Run")
    await expect(result).to_contain_text("The variables are not JSON")
    await page.get_by_role("textbox", name="Variables").fill(f'{{"id": "{entry}"}}')
    await press(page, "Link")
    await page.reload()
    await press(page, "Run")
    await expect(page.get_by_role("dialog")).to_contain_text("purgeEntry")
    assert await kith.query("entry", "purged", id=entry) == {"purged": False}
    await answer(page, "Run it")
    await expect(result).to_contain_text('"purged": true')

    await editor.fill(
        """query Who { me { name } }
        mutation Add($data: JSON) { memorize(input: {content: "Once.", metadata: $data}) { entry { metadata } } }"""
    )
    await page.get_by_role("textbox", name="Variables").fill('{"data": {"n": 1234567890123456789}}')
    await page.get_by_label("Operation to run").select_option(label="Who")
    await press(page, "Run")
    await expect(result).to_contain_text('"name": "tester"')
    await page.get_by_label("Operation to run").select_option(label="Add")
    await lose_next_reply(page)
    await press(page, "Run")
    await expect(result).to_contain_text("cannot be reached")
    await page.get_by_role("button", name="Run", exact=True).dblclick()
    await expect(result).to_contain_text('"n": 1234567890123456789')
    await press(page, "Run")
    await answer(page, "Cancel", says="It would write again")
    await page.unroute("**/graphql")
    assert (await kith.query("entries", "nodes { content }"))["nodes"].count({"content": "Once."}) == 1

    cursor = await kith.query("changeCursor")
    await editor.fill(f'subscription {{ changes(after: "{cursor}") {{ entry {{ title }} }} }}')
    await press(page, "Run")
    await kith.memorize("Heard at once.")
    await expect(result).to_contain_text("Heard at once.")
    await press(page, "Stop")
    await expect(result).to_contain_text("Stopped")
