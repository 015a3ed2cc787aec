"""How soon each of the dashboard's screens shows its data, and how soon a write appears in an open one.

The demo organization is filled up to --entries, a tenth of them about one entity, which is related to each of 1,000
users. It also gets 1,000 pages. A store that --data-dir names is kept, and loaded only with what it lacks. Times are
taken in Chromium, at the frame after the last part was drawn.
"""

import asyncio
import json
import random
import secrets
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from playwright.async_api import Page

from benchmarks.support.data import arguments, sentences
from benchmarks.support.gateway import Client, gateway
from benchmarks.support.timing import batches
from harness import chromium, tour
from harness.gateways import command
from kith.entries.models import EntryType

SCREEN_TARGET_MS, WRITE_TARGET_MS = 500, 250
AGENTS = ("front-desk", "workshop", "sales", "billing", "dispatch", "research", "returns", "purchasing")
TYPES = [each.name for each in EntryType if each is not EntryType.INTENT]
USERS, PAGES, DAYS, SHARED = 1000, 1000, 180, 50

# Playwright's own waiting polls too seldom to time with.
PROBE = f"""
window.when = (holds) => new Promise((resolve) => {{
  const observer = new MutationObserver(() => {{
    if (!holds()) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now()));
  }});
  observer.observe(document, {{ subtree: true, childList: true, attributes: true }});
}});
window.settled = () => when(() => document.querySelector({json.dumps(tour.SETTLED)}));
window.loaded = settled();
"""
MOVE = """async (address) => {
  const began = performance.now(), done = settled();
  location.assign(address);
  return (await done) - began;
}"""
WATCH = """([text, present]) => {
  window.seen = when(() => document.body.textContent.includes(text) === present).then(() => Date.now());
}"""


async def fill(kith: Client, data: Path, entries: int, large: str) -> None:
    held = (await kith("{ entries(first: 0) { totalCount } }"))["totalCount"]
    chance, now = random.Random(held), datetime.now(UTC)

    def entry(number: int, text: str) -> dict[str, object]:
        about = [{"entityIds": [large]}, *[{"userId": f"user-{chance.randrange(USERS)}"}] * 3, *[{}] * 6][number % 10]
        occurred = (now - timedelta(days=chance.triangular(0, DAYS, 0))).isoformat()
        author, kind = chance.choice(AGENTS), chance.choice(TYPES)
        return {"content": text, "author": author, "type": kind, "occurredAt": occurred, **about}

    if held < entries:
        print(f"Loading {entries - held:,} entries…", file=sys.stderr)
        await kith.load([entry(*each) for each in islice(enumerate(cycle(sentences(data))), held, entries)])


async def relate(kith: Client, large: str) -> None:
    """Stating a relation again changes nothing."""
    users = [{"userId": f"user-{number}"} for number in range(USERS)]
    stated = [{"subject": user, "type": "knows", "object": {"entityId": large}} for user in users]
    stated += [{"subject": users[at], "type": "reports_to", "object": users[at // 10]} for at in range(1, USERS)]
    for batch in batches(stated):
        await kith("mutation ($inputs: [RelateInput!]!) { relateMany(inputs: $inputs) { id } }", inputs=batch)


async def write_pages(kith: Client, data: Path) -> None:
    """So does writing a page again."""
    texts = sentences(data, seed=1)
    files = [{"name": f"page-{at}.md", "text": "\n\n".join(texts[5 * at : 5 * at + 5])} for at in range(PAGES)]
    document = 'mutation ($files: [MarkdownFile!]!) { importPages(folder: "handbook", files: $files) { __typename } }'
    for batch in batches(files):
        await kith(document, files=batch)


async def receipt(page: Page, kith: Client, large: str) -> str:
    """The address of an erasure's receipt, with a full page of shared entries. Only the tab that erased has it."""
    leaver = secrets.token_hex(4)
    await kith.load([{"content": f"Shared ride {at}.", "userId": leaver, "entityIds": [large]} for at in range(SHARED)])
    await show(page, "#/entities")
    await page.get_by_role("button", name="Erase somebody").click()
    await page.locator("dialog input").fill(f"user:{leaver}")
    for name in ("Look up", "Erase for good"):
        await page.get_by_role("button", name=name).click()
    await page.get_by_role("link", name="Shared ride").first.wait_for()
    return page.url


async def show(page: Page, address: str) -> float:
    """The milliseconds from a click on a link to the screen until all of it has its data."""
    await page.evaluate(MOVE, "#/nowhere")
    taken: float = await page.evaluate(MOVE, address)
    if failures := await page.locator(".failed").all_inner_texts():
        raise RuntimeError(f"{address}: {failures[0]}")
    return taken


async def appears(page: Page, text: str, write: Callable[[], Awaitable[object]], present: bool = True) -> float:
    """The milliseconds from a write's return until the page shows it. They are negative if the page was first."""
    await asyncio.sleep(1)
    await page.evaluate(WATCH, [text, present])
    await write()
    returned = time.time() * 1000
    return await asyncio.wait_for(page.evaluate("seen"), 30) - returned


async def time_screens(page: Page, screens: dict[str, str], repeats: int) -> None:
    print(f"\nUntil a screen has all of its data, in ms (target: {SCREEN_TARGET_MS})\n")
    print(
        "| Screen | First visit | From the menu, median | Worst | Loading the page too, median |\n|---|---|---|---|---|"
    )
    for name, address in screens.items():
        first, *moves = [await show(page, address) for _ in range(repeats + 1)]
        loads = []
        for _ in range(repeats):
            await page.reload()
            loads.append(await page.evaluate("loaded"))
        figures = (first, statistics.median(moves), max(moves), statistics.median(loads))
        print(f"| {name} | {' | '.join(f'{each:.0f}' for each in figures)} |", flush=True)


async def time_writes(page: Page, kith: Client, screens: dict[str, str], large: str, repeats: int) -> None:
    async def entry(text: str) -> dict[str, float]:
        return {"An entry": await appears(page, text, lambda: kith.memorize(text, type="FACT", entityIds=[large]))}

    async def note(text: str) -> dict[str, float]:
        given, made = {"agent": "front-desk", "scope": "AGENT_GLOBAL", "content": text}, {}

        async def add() -> None:
            made.update(await kith("mutation ($input: AddNoteInput!) { addNote(input: $input) { id } }", input=given))

        def delete() -> Awaitable[object]:
            return kith("mutation ($id: ID!) { deleteNote(id: $id) }", **made)

        return {"A note": await appears(page, text, add), "Its deletion": await appears(page, text, delete, False)}

    print(f"\nFrom a write's return until it shows, in ms (target: {WRITE_TARGET_MS})\n")
    print("| Write | Screen | Median | Worst |\n|---|---|---|---|")
    for screen, write in (
        ("overview", entry),
        ("entries", entry),
        ("entity", entry),
        ("facts", entry),
        ("notes", note),
    ):
        await show(page, screens[screen])
        _, *runs = [await write(f"Timed write {secrets.token_hex(4)}") for _ in range(repeats + 1)]
        for kind in runs[0]:
            taken = [run[kind] for run in runs]
            print(f"| {kind} | {screen} | {statistics.median(taken):.0f} | {max(taken):.0f} |", flush=True)


async def main(data: Path, entries: int, repeats: int, store: Path | None) -> None:
    async with gateway(store) as served, chromium.launched() as browser:
        demo = await command("demo", **served.variables)
        demo.check_returncode()
        kith = Client(served.http, demo.stdout.strip())
        screens, large = await tour.addresses(kith), await tour.maya(kith)
        await fill(kith, data, entries, large)
        await relate(kith, large)
        await write_pages(kith, data)
        page = await browser.new_page()
        await page.add_init_script(f"sessionStorage.setItem('kith.key', {json.dumps(kith.key)}); {PROBE}")
        await page.goto(f"{served.served.url}/#/elsewhere")
        await page.evaluate("loaded")
        await time_screens(page, screens | {"receipt": await receipt(page, kith, large)}, repeats)
        await time_writes(page, kith, screens, large, repeats)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--data-dir", type=Path, help="keep the store here, for the next run")
    given = parser.parse_args()
    if not chromium.installed():
        sys.exit("Chromium is not on PATH. On Debian: apt-get install chromium")
    asyncio.run(main(given.data, given.entries, given.repeats, given.data_dir))
