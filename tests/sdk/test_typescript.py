"""The TypeScript client, as it is built, in Node.js and in a browser."""

import asyncio
import shutil
import subprocess

import pytest

from harness import chromium
from harness.gateways import environment
from tests.test_docs import ROOT, blocks

PACKAGE = ROOT / "sdk/typescript"

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="Node.js is not installed.")


@pytest.fixture(scope="module", autouse=True)
def built():
    subprocess.run(["make", "--silent", "typescript"], cwd=ROOT, check=True)


@pytest.fixture
def node(gateway, kith):
    async def output(*arguments):
        env = environment(KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
        ran = await asyncio.to_thread(
            subprocess.run, ["node", *arguments], cwd=PACKAGE, env=env, capture_output=True, text=True, timeout=300
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return output


async def test_its_own_tests_pass(node):
    assert "\nok 1 " in await node("--test-reporter=tap", "dist/test/client.test.js")


async def test_its_docs_run_in_order_and_print_what_their_comments_say(node):
    source = "\n".join(block for _, block in blocks(ROOT / "docs/typescript.md", "js"))
    promised = [line.partition("; // ")[2] for line in source.splitlines() if "console.log(" in line]
    model = 'import { scripted } from "./dist/test/model.js"; const llm = scripted();\n'

    assert (await node("--input-type=module", "--eval", model + source)).splitlines() == promised != []


@pytest.mark.skipif(not chromium.installed(), reason="Chromium is not installed.")
async def test_a_browser_writes_and_hears_of_it(gateway, kith):
    program = """async (apiKey) => {
      const { Kith } = await import("/client/index.js");
      const kith = new Kith({ url: location.origin, apiKey });
      const after = await kith.changeCursor();
      await kith.memorize("Zoë was here");
      for await (const change of kith.changes({ after })) return change.entry.content;
    }"""
    async with chromium.launched() as browser:
        page = await browser.new_page()
        await page.route(
            "**/client/*.js", lambda route: route.fulfill(path=PACKAGE / "dist/src" / route.request.url.split("/")[-1])
        )
        await page.goto(f"{gateway.url}/readyz")

        assert await page.evaluate(program, kith.secret) == "Zoë was here"
