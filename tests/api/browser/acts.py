"""What a person does on the dashboard, and what they might be shown."""

from playwright.async_api import expect

from harness.tour import SETTLED

HOSTILE = """<img src=x onerror=alert(1)><script>alert(2)</script>"'&amp;"""
PHONE = {"width": 360, "height": 740}


async def press(where, name):
    await where.get_by_role("button", name=name, exact=True).click()


async def follow(where, name):
    await where.get_by_role("link", name=name).first.click()


async def answer(page, button, *, says=None, **typed):
    """Fill in the open dialog's fields, and press one of its buttons."""
    dialog = await page.wait_for_selector("dialog")
    if says:
        await expect(page.get_by_role("dialog")).to_contain_text(says)
    for name, text in typed.items():
        await page.locator(f"dialog [name={name}]").fill(text)
    await press(page.get_by_role("dialog"), button)
    await dialog.wait_for_element_state("hidden")


async def move(page, address):
    """Go to a screen, and wait until all of it has loaded."""
    await page.wait_for_selector(SETTLED)
    await page.evaluate("document.querySelector('main').replaceChildren()")
    await page.goto(address)
    await page.wait_for_selector(SETTLED)


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def row(where, text):
    return where.locator(".row, tr").filter(has_text=text)


async def shows_as_text(where):
    await expect(where).to_contain_text(HOSTILE)
    assert await where.locator("img, script").count() == 0


def writes(route):
    return "mutation" in route.request.post_data


async def lose_next_reply(page):
    """The next write reaches the server, and its answer does not come back."""
    lost = []

    async def lose(route):
        if lost or not writes(route):
            return await route.fallback()
        lost.append(await route.fetch())
        return await route.abort()

    await page.route("**/graphql", lose)


async def choose(page, typed, name):
    """Search in the open dialog, and pick one of the things found."""
    dialog = page.get_by_role("dialog")
    await dialog.get_by_role("searchbox").fill(typed)
    await dialog.get_by_role("radio", name=name).check()
