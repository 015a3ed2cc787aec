"""Reading, finding and writing pages."""

from playwright.async_api import expect

from tests.api.browser.acts import HOSTILE, PHONE, answer, card, follow, press, row, shows_as_text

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
    escaped = HOSTILE.replace("&", "&amp;")
    await kith.mutate("writePage", "key", key="plans", content=f"{MARKDOWN}\n{escaped}\n\n{links}")
    files = [{"name": f"route-{number}.md", "text": f"Route {number} is hilly."} for number in range(55)]
    await kith.mutate("importPages", "__typename", folder="rides", files=files)
    page = await visit(kith, "/#/pages?folder=default", viewport=PHONE)
    prose = page.locator(".prose")

    await follow(page, "plans")
    await shows_as_text(prose)
    expected = {"h2": ["Plans"], "em": ["soft and slow"], "em strong": ["and"], "p code": ["a_b"]}
    expected |= {"ol ul li": ["Inner"], "td": ["Bell", "$5"], "pre": ["# Not a heading"], "a": ["c", "Image: d"]}
    assert {selector: await prose.locator(selector).all_inner_texts() for selector in expected} == expected

    await follow(page, "All pages")
    await page.get_by_role("searchbox").fill("xqzzy wvk")
    await expect(page.locator("main")).to_contain_text("No page matches")
    await page.get_by_role("searchbox").fill("hilly route")
    await press(page, "Show more")
    await expect(page.locator("a.row")).to_have_count(55)
    await page.locator("a.row").last.click()
    await expect(prose).to_be_in_viewport()
    await page.go_back()
    await expect(page.locator("a.row").nth(54)).to_be_in_viewport()


async def test_no_text_is_lost_to_a_colleague_a_reload_or_an_expired_key(visit, kith):
    await kith.mutate("writePage", "key", key="plans", content="One\r\n\r\nTwo\nThree\rFour")
    ann = await kith.key(name="ann")
    key = (await ann.query("me", "keyId"))["keyId"]
    page = await visit(ann, "/#/pages", expected=["401"])
    box = page.locator("dialog [name=content]")

    await press(page, "Edit")
    mine = (await box.input_value()).replace("One", "First\nSecond")
    await box.fill(mine)
    await page.keyboard.press("Escape")
    await kith.mutate("setKeyExpiry", "id", id=key, expiresAt="2020-01-01T00:00:00Z")
    await expect(page.get_by_role("heading", name="Sign in to Kith")).to_be_visible()
    await kith.mutate("setKeyExpiry", "id", id=key, expiresAt=None)
    await page.reload()
    await expect(page.locator(".prose")).to_contain_text("Four")
    await kith.mutate("writePage", "key", key="plans", content="Theirs")
    await expect(page.locator(".prose")).to_have_text("Theirs")

    await press(page, "Continue")
    await press(page, "Save")
    await expect(page.get_by_label("tester saved this text meanwhile")).to_have_value("Theirs")
    await expect(box).to_have_value(mine)
    await answer(page, "Save")
    assert await kith.query("page", "content", key="plans") == {"content": "First\r\nSecond\r\n\r\nTwo\nThree\rFour"}

    await row(card(page, "Revisions"), "Version 2, by tester").click()
    await expect(card(page, "plans, as it was").locator("del")).to_have_text(["Theirs"])
    await press(page, "Restore…")
    await answer(page, "Save")
    await expect(card(page, "plans").locator(".prose")).to_have_text("Theirs")
    await press(page, "Delete revisions…")
    await answer(page, "Delete revisions")
    await expect(card(page, "Revisions")).to_have_count(0)
    await press(page, "Delete…")
    await answer(page, "Delete page", says="cannot be undone")

    await page.set_viewport_size({"width": 1280, "height": 500})
    await press(page, "Write a page")
    await page.get_by_label("Key").fill("Our Prices!")
    await box.fill("Pay with 4111 1111 1111 1111.")
    await press(page, "Save")
    await expect(page.locator("dialog .notice")).to_contain_text("will be stored as ourprices")
    await expect(page.locator("dialog del")).to_contain_text("4111")
    await expect(page.get_by_role("alert")).to_be_in_viewport()
    await answer(page, "Cancel")
    assert (await kith.query("pages", "nodes { key }"))["nodes"] == []
    await press(page, "Sign out")
    await answer(page, "Sign out", says="1 unsaved draft will be discarded")
    assert "4111" not in await page.evaluate("JSON.stringify([sessionStorage, localStorage])")
