"""Signing in, what each key is offered, and what holds on every screen."""

import re

import pytest
from playwright.async_api import expect

from harness import tour
from tests.api.browser.acts import card, follow, move, press

HARMLESS = {"Show more", "About somebody…", "Find a path…", "Run", "Link", "Query", "Mutation", "Subscription"}


@pytest.fixture(scope="module")
async def screens(demo):
    return await tour.addresses(demo)


async def test_the_page_may_run_only_its_own_files_and_cannot_be_framed(gateway):
    files = re.search(r'"(static/\w+)/main.js"', (await gateway.http.get("/")).text)[1]
    for path in ("/", f"/{files}/index.html", f"/{files}/main.js"):
        response = await gateway.http.get(path)
        policy = response.headers["content-security-policy"]

        assert response.status_code == 200
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
    assert (await gateway.http.get(f"/{files}/%2e%2e/routes.py")).status_code == 404


async def test_a_shared_link_survives_signing_in_and_the_key_is_remembered_only_if_asked(visit, demo, screens):
    page = await visit(None, screens["search"], expected=["401"])

    async def sign_in(key):
        await page.get_by_label("Key").fill(key)
        await page.keyboard.press("Enter")

    async def kept():
        return await page.evaluate("[sessionStorage, localStorage].map((each) => each.getItem('kith.key'))")

    await sign_in("kith_wrong")
    await expect(page.get_by_role("alert")).to_contain_text("key")
    await sign_in(f" {demo.secret} ")
    await expect(page.get_by_role("searchbox")).to_have_value("wheel rims recalled")
    assert page.url.endswith(screens["search"])
    assert await kept() == [demo.secret, None]

    another = await page.context.new_page()
    await another.goto("/")
    await another.get_by_label("Key").fill(demo.secret)
    await press(another, "Sign in")
    await press(another, "Sign out")
    await expect(page.get_by_role("alert")).to_have_text("You signed out in another tab.")
    assert await kept() == [None, None]
    await page.get_by_label("Remember me").check()
    await sign_in(demo.secret)
    await expect(page.get_by_role("searchbox")).to_be_visible()
    await another.reload()
    await expect(another.get_by_role("heading", name="Overview")).to_be_visible()


async def test_every_screen_has_data_and_fits_a_phone(visit, demo, screens):
    page = await visit(demo, "/#/nowhere", viewport={"width": 360, "height": 740})
    await expect(page.locator("main")).to_contain_text("There is no such screen")

    for name, address in screens.items():
        await move(page, address)
        assert await page.locator(".failed").all_inner_texts() == [], name
        assert await page.locator("main :is(.row, td, .agent)").count() > 0, name
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360, name

    await press(page, "Menu")
    await follow(page, "Overview")
    await expect(card(page, "Activity").get_by_role("img").first).to_be_visible()


async def test_a_key_that_may_only_read_is_offered_nothing_else(visit, demo, screens):
    page = await visit(await demo.key(name="reader", permissions=["READ"]), "/#/nowhere")
    menu = page.get_by_role("navigation", name="Screens").get_by_role("link")
    await expect(menu).to_have_text(["Overview", "Search", "Entities", "Agents", "Pages", "Explorer"])

    for name, address in screens.items():
        await move(page, address)
        shown = await page.locator("main").inner_text()
        assert set(await page.locator("main button:not(.link):visible").all_inner_texts()) <= HARMLESS, name
        assert await page.locator(".failed").all_inner_texts() == [], name
        assert ("This key cannot open that screen" in shown) == (name in {"reviews", "keys", "audit"}), name
        assert "Okaf" not in shown, name


async def test_a_failure_is_said_and_can_be_tried_again(visit, kith):
    page = await visit(kith, "/#/search", expected=["ERR_INTERNET_DISCONNECTED"])
    await expect(page.locator("main")).to_contain_text("No entries yet")

    await page.context.set_offline(True)
    await follow(page, "Entities")
    await expect(page.get_by_role("alert")).to_contain_text("Kith cannot be reached")
    await page.context.set_offline(False)
    await press(page, "Try again")

    await expect(page.locator("main")).to_contain_text("No entities yet")


async def test_the_keyboard_reaches_search_and_the_theme_is_kept(visit, demo):
    page = await visit(demo, "/#/keys", color_scheme="dark")
    await page.wait_for_selector(tour.SETTLED)
    await page.keyboard.press("/")
    await expect(page.get_by_role("searchbox")).to_be_focused()
    await expect(page.locator("html")).to_have_css("background-color", "rgb(16, 19, 18)")

    await press(page, "Switch theme")
    await page.reload()

    await expect(page.locator("html")).to_have_css("background-color", "rgb(246, 246, 243)")
