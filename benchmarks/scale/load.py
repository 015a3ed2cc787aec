"""Grows a store to a number of memories. Run it again to resume, or to grow it further.

python -m benchmarks.scale.load --data DIR --data-dir STORE 1000000

The organization `large` gets that many. A tenth as many again are spread over small organizations, of which there are
1,000 from 100,000 on. Every index stays live, so that it ends up as it would in use. A server may be running.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

import uvloop

from benchmarks.scale import texts
from benchmarks.support.data import arguments
from harness.synthetic.contents import STEP, Step
from kith.auth.repository import organizations
from kith.core.time import now
from kith.db.database import Database
from kith.db.writer import Transaction, Writer
from kith.ml.embedder import latest_version
from kith.runtime.storage import borrowed_database
from kith.search.repository.vectors import claim_model
from kith.settings import Settings, load_settings

LARGE = "large"
SMALL_ORGANIZATIONS = 1000

# Each step notes how far its organization has come, in its own commit.
_PROGRESS = "CYPHER 25 MATCH (o:Organization) WHERE o.loaded IS NOT NULL RETURN [o.name, o.loaded]"
_NOTE_PROGRESS = "CYPHER 25 MATCH (o:Organization {id: $org}) SET o.loaded = $loaded"


def small_names(size: int) -> list[str]:
    return [f"small-{number}" for number in range(min(SMALL_ORGANIZATIONS, size // 100))]


def add_store_option(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, required=True, help="the store, which is made if need be")


def thousands(text: str) -> int:
    size = int(text.replace(",", ""))
    if size < STEP or size % STEP:
        raise ValueError(text)
    return size


async def progress(database: Database) -> dict[str, int]:
    """How many memories each organization has been loaded with."""
    return dict(await database.run(_PROGRESS, {}))


async def grow(database: Database, settings: Settings, data: Path, size: int) -> None:
    source, writer, moment = await texts.load(data, settings), Writer(database), now()
    await claim_model(
        database, settings.embedding_model, source.vectors.shape[1], latest_version(settings.embedding_model)
    )
    loaded, began, added = await progress(database), time.monotonic(), 0

    async def fill(wanted: Iterable[tuple[str, int]]) -> None:
        nonlocal added
        for name, total in wanted:
            if (done := loaded.get(name, 0)) >= total:
                continue
            organization, _ = await organizations.ensure(database, name)
            writing = None
            for start in range(done, total, STEP):
                count = min(STEP, total - start)
                # The next step is made while Neo4j writes this one.
                step = await asyncio.to_thread(Step, organization, start, count, source, moment)
                if writing:
                    await writing
                writing = asyncio.create_task(_write(writer, organization.id, step, start + count))
                added += count
                if name == LARGE and start % (10 * STEP) == 0 and start > done:
                    print(f"{start:,} loaded, {added / (time.monotonic() - began):,.0f} a second", file=sys.stderr)
            await writing

    names = small_names(size)
    small = iter([(name, size // 10 // len(names) // 10 * 10) for name in names])
    await asyncio.gather(fill([(LARGE, size)]), fill(small), fill(small))
    print(f"Added {added:,} memories in {time.monotonic() - began:.0f} s", file=sys.stderr)


async def _write(writer: Writer, org: str, step: Step, loaded: int) -> None:
    async def work(transaction: Transaction) -> None:
        await step.write(transaction)
        await transaction.run(_NOTE_PROGRESS, {"org": org, "loaded": loaded})

    await writer.write(org, work)


async def main() -> None:
    parser = arguments(__doc__)
    add_store_option(parser)
    parser.add_argument("size", type=thousands, help="a multiple of 1,000")
    given = parser.parse_args()
    settings = load_settings(data_dir=given.data_dir)
    async with borrowed_database(settings) as database:
        await grow(database, settings, given.data, given.size)


if __name__ == "__main__":
    uvloop.run(main())
