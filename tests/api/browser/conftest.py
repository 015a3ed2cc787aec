"""One real Chromium serves the whole run."""

import json

import pytest
from playwright.async_api import expect

from harness import chromium

TIMEOUT_MS = 60_000


@pytest.fixture(scope="session")
async def browser():
    if not chromium.installed():
        pytest.skip("Chromium is not on PATH. On Debian: apt-get install chromium")
    expect.set_options(timeout=TIMEOUT_MS)
    async with chromium.launched() as launched:
        yield launched


@pytest.fixture
async def visit(browser, gateway):
    """Opens the dashboard with a client's key, or with none.

    The test fails on a console error that is not `expected`, on a script's alert, and on a request to another host.
    """
    contexts, faults = [], []

    async def opened(client, address="/", expected=(), **options):
        contexts.append(await browser.new_context(base_url=gateway.url, **options))
        contexts[-1].set_default_timeout(TIMEOUT_MS)

        def logged(message):
            if message.type == "error" and not any(each in message.text for each in expected):
                faults.append(message.text)

        contexts[-1].on("console", logged)
        contexts[-1].on("weberror", lambda failure: faults.append(str(failure.error)))
        contexts[-1].on("dialog", lambda dialog: faults.append(f"alert: {dialog.message}"))
        contexts[-1].on("request", lambda sent: sent.url.startswith(f"{gateway.url}/") or faults.append(sent.url))
        page = await contexts[-1].new_page()
        if client:
            await page.add_init_script(f"sessionStorage.setItem('kith.key', {json.dumps(client.secret)})")
        await page.goto(address)
        return page

    yield opened
    for context in contexts:
        await context.close()
    assert faults == []
