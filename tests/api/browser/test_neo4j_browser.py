import os
import re
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from harness.gateways import command
from kith.db.statements import CYPHER

DRAGGED = """text => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "kith.grass"));
    return dragged;
}"""


@pytest.mark.skipif("KITH_TEST_NEO4J_URI" in os.environ, reason="It needs the embedded Neo4j")
async def test_an_analyst_logs_in_with_what_kith_browser_prints_and_draws_a_customer(browser, store_dir, demo):
    printed = (await command("browser", "--data-dir", store_dir)).stdout
    told = dict(re.findall(r"^(\w+): +(\S+)$", printed, re.MULTILINE))
    name = (await demo.query("me", "organization { name }"))["organization"]["name"]
    files = ("kith.grass", "customer_graph.cypher", "relation_graph.cypher")
    style, query, related = ((CYPHER / "analyst" / file).read_text() for file in files)
    elsewhere = []

    async def refuse(route):
        elsewhere.append(route.request.url)
        await route.abort()

    async with await browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        context.set_default_timeout(60_000)
        await context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
        page, sockets = await context.new_page(), []
        page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).hostname))
        await page.goto(told["Browser"])
        await page.get_by_test_id("username").fill(told["Username"])
        await page.get_by_test_id("password").fill(told["Password"])
        await page.get_by_test_id("connect").click()
        await page.get_by_text("You are connected").first.wait_for()
        editor = page.get_by_test_id("activeEditor")
        await editor.dispatch_event("drop", {"dataTransfer": await page.evaluate_handle(DRAGGED, style)})
        await editor.locator("textarea").focus()
        await page.keyboard.insert_text(query.replace("'demo'", f"'{name}'"))
        await page.get_by_test_id("editor-Run").click()

        customer = page.locator("g.node", has_text=re.compile(r"Harbor\s*Couriers\s*LLC")).locator("circle.b-outline")
        await expect(customer).to_have_attribute("fill", "#1F6F8B", timeout=60_000)

        await editor.locator("textarea").focus()
        await page.keyboard.insert_text(related.replace("'demo'", f"'{name}'"))
        await page.get_by_test_id("editor-Run").click()
        job = page.locator("g.node", has_text=re.compile(r"works_\s*at")).first.locator("circle.b-outline")
        await expect(job).to_have_attribute("fill", "#FFFFFF", timeout=60_000)

    assert "every organization" in printed
    assert elsewhere == []
    assert set(sockets) <= {"127.0.0.1", "localhost"}
