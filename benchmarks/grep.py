"""Times `grepPages` over a folder of 10,000 pages (100 MB), and watches the gateway's memory meanwhile.

The pages are loaded through the store, without passages: embedding them would take far longer, and grep reads none.
"""

import asyncio
import statistics
from collections.abc import Iterator
from itertools import cycle, islice

import psutil

from benchmarks.support import data
from benchmarks.support.gateway import Gateway, gateway
from benchmarks.support.timing import latencies
from kith.core.ids import new_id
from kith.core.time import now
from kith.db.writer import Writer
from kith.pages import repository as pages
from kith.pages.models import DEFAULT_FOLDER, Page
from kith.runtime.storage import borrowed_database
from kith.settings import Settings

PAGE_BYTES = 10_000
RUNS = 5
PATTERNS = ("thank", "zzyzx", r"(?i)\bzzyzx\w+ \d{4}", "(a+)+z{3}$", r"[a-z]+@[a-z]+\.example", r"\Azzyzx")
GREP = "query ($pattern: String!) { grepPages(pattern: $pattern) { key lineNumber line } }"


def generated(sentences: list[str], count: int) -> Iterator[Page]:
    lines = cycle(f"{sentence}\n".encode() for sentence in sentences)
    for number in range(count):
        text = bytearray()
        while len(text) < PAGE_BYTES:
            text += next(lines)
        yield Page(new_id("pag"), DEFAULT_FOLDER, f"page-{number}", text.decode(), len(text), 0, now(), now(), "grep")


async def load(served: Gateway, org: str, made: Iterator[Page]) -> None:
    names = ("data_dir", "neo4j_uri", "neo4j_password")
    given = {name: value for name in names if (value := served.variables.get(f"KITH_{name.upper()}"))}
    async with borrowed_database(Settings(**given)) as database:
        writer = Writer(database)
        while batch := list(islice(made, 250)):
            await writer.write(org, lambda transaction: pages.save(transaction, [(None, page) for page in batch]))


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--pages", type=int, default=10_000, help="how many pages of 10 kB to load")
    asked = parser.parse_args()
    async with gateway() as served:
        client = await served.organization(new_id("grep"))
        org = (await client("{ me { organization { id } } }"))["organization"]["id"]
        await load(served, org, generated(data.sentences(asked.data), asked.pages))
        [folder] = (await client("{ folders { nodes { pageCount bytes } } }"))["nodes"]
        print(f"{folder['pageCount']} pages, {folder['bytes'] / 1e6:.0f} MB, loaded through the store without passages")

        process = psutil.Process(served.served.process.pid)
        sizes = [process.memory_info().rss]

        async def watch() -> None:
            while True:
                sizes.append(process.memory_info().rss)
                await asyncio.sleep(0.05)

        watching = asyncio.create_task(watch())
        for pattern in PATTERNS:
            taken = await latencies(lambda each: client(GREP, pattern=each), [pattern] * RUNS)
            found = len(await client(GREP, pattern=pattern))
            print(f"{pattern:26} {found:3} lines  first {taken[0]:5.0f} ms  median {statistics.median(taken):5.0f} ms")
        watching.cancel()
        print(f"The gateway's memory grew by at most {(max(sizes) - sizes[0]) / 1e6:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
