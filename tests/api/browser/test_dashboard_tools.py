"""Pages, keys, the audit log and the explorer."""

from playwright.async_api import expect

from harness.client import Client
from tests.api.browser.acts import HOSTILE, answer, card, follow, press, row, shows_as_text

MARKDOWN = """\
# Plans
Some *soft **and** slow* words, `a_b`, snake_case_name and 2 * 3 * 4.

1. First
   - Inner
2. Second

| Item | Price |
|---|---|
| Bell | $5 |

> Quoted

```
# Not a heading
```
"""


async def test_a_page_is_rendered_as_markdown_that_cannot_run_or_fetch_anything(visit, kith, closed_port):
    elsewhere = f"http://127.0.0.1:{closed_port}"
    links = f"[a](javascript:alert(3)) [b](data:text/html,x) [c]({elsewhere}/c) ![d]({elsewhere}/d.png)"
    await kith.mutate("writePage", "key", key="plans", content=f"{MARKDOWN}\n{HOSTILE}\n\n{links}\n\n{'>' * 50_000}")
    page = await visit(kith, "/#/pages")
    prose = page.locator(".prose")

    await shows_as_text(prose)
    expected = {
        "h2": ["Plans"],
        "em": ["soft and slow"],
        "em strong": ["and"],
        "p code": ["a_b"],
        "ol ul li": ["Inner"],
    }
    expected |= {"td": ["Bell", "$5"], "pre": ["# Not a heading"], "a": ["c", "Image: d"]}
    assert {selector: await prose.locator(selector).all_inner_texts() for selector in expected} == expected

    await press(page, "Write a page")
    await answer(page, "Save", key="Prices!", content="Bells cost five dollars.\nHorns cost six.")
    await expect(card(page, "prices")).to_contain_text("Bells cost five dollars.")
    assert "dollars.\nHorns" in (await kith.query("page", "content", key="prices"))["content"]
    await page.get_by_role("searchbox").fill("horn")
    await expect(page.locator("mark")).to_have_text(["Horns"])
    await press(page, "Delete…")
    await answer(page, "Delete page", says="cannot be undone")
    await expect(page.locator(".row-title")).to_have_text(["plans"])

    await Client(kith.http, kith.secret, {"X-Kith-Agent": "bo"}).mutate("configureOrganization", "name", settings={})
    await follow(page, "Audit log")
    await expect(row(page, "Delete page")).to_contain_text("tester")
    await expect(row(page, "Configure organization")).to_contain_text("tester, claiming to be bo")
    await page.get_by_label("Action").fill("Delete note")
    await expect(page.locator("main")).to_contain_text("No event matches")


async def test_editing_a_page_keeps_its_line_endings(visit, kith):
    await kith.mutate("writePage", "key", key="plans", content="One\r\n\r\nTwo\nThree\rFour\r\nFive")
    page = await visit(kith, "/#/pages")

    await press(page, "Edit")
    shown = await page.locator("dialog textarea").input_value()
    await answer(page, "Save", content=shown.replace("One", "First\nSecond") + "\nSix")

    saved = await kith.query("page", "content", key="plans")
    assert saved["content"] == "First\r\nSecond\r\n\r\nTwo\nThree\rFour\r\nFive\r\nSix"


async def test_a_key_is_shown_once_and_revoking_it_signs_its_holder_out(visit, kith):
    page = await visit(kith, "/#/keys")
    await press(page, "Make a key")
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
    page = await visit(kith, "/#/explorer")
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

    cursor = await kith.query("changeCursor")
    await editor.fill(f'subscription {{ changes(after: "{cursor}") {{ entry {{ title }} }} }}')
    await press(page, "Run")
    await kith.memorize("Heard at once.")
    await expect(result).to_contain_text("Heard at once.")
    await press(page, "Stop")
    await expect(result).to_contain_text("Stopped")
