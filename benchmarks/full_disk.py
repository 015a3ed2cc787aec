"""Fills a small file system under a serving Kith, by stages, then makes room and checks what was acknowledged.

unshare -Urm sh -c 'mount -t tmpfs -o size=400m none FOLDER && python -m benchmarks.full_disk FOLDER'
"""

import argparse
import asyncio
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from neo4j import AsyncGraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

from benchmarks.faults import report
from harness.client import Client, Refused
from harness.crashing import Crashable
from harness.durability import WriteHistory, word

MIB = 1 << 20
LARGEST = 2048 * MIB


def fill(filler: Path, leaving: int) -> None:
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while (spare := shutil.disk_usage(filler.parent).free - leaving) > 0:
            file.write(bytes(min(spare, 8 * MIB)))


async def show(stage: str, kith: Client) -> None:
    print(f"{stage}: /readyz {(await kith.http.get('/readyz')).status_code}")
    calls = {
        "memorize": kith.memorize(word()),
        "search": kith.search("code word"),
        "wipe": kith.mutate("wipeContact", "notesDeleted", contactKey="ann@example.test"),
    }
    for name, call in calls.items():
        try:
            await call
            print(f"  {name} works", flush=True)
        except Refused as refusal:
            print(f"  {name}: {refusal.code}: {refusal.message}", flush=True)


async def break_neo4j(server: Crashable) -> None:
    """Write past Kith's guard, as a checkpoint or an analyst might, so that the transaction log fails."""
    address = server.directory.address()
    async with AsyncGraphDatabase.driver(address.bolt_uri, auth=(address.user, address.password)) as driver:
        for statement in ("CREATE (:Filler {text: $text})", "RETURN 1"):
            try:
                async with driver.session() as session:
                    await (await session.run(statement, text="x" * MIB)).consume()
            except (DriverError, Neo4jError) as error:
                print(f"Neo4j answers `{statement}` with {error}")


async def main(folder: Path) -> int:
    if shutil.disk_usage(folder).total > LARGEST:
        sys.exit(f"This fills the file system that holds {folder}, so give it a small one of its own.")
    filler = folder / "filler"
    variables = {name: value for name, value in os.environ.items() if name == "KITH_NEO4J_JAVA_OPTIONS"}
    with tempfile.TemporaryDirectory() as logs:
        async with Crashable(folder / "data", Path(logs), KITH_LOG_LEVEL="warning", **variables) as server:
            history = WriteHistory(server, seed=0)
            async with history.writing():
                await history.progress()
                fill(filler, 24 * MIB)
                await show("24 MiB left", server.kith)
                fill(filler, 0)
                await asyncio.sleep(1)
                await show("Filled once", server.kith)
                fill(filler, 0)
                await show("The reserve taken too", server.kith)
                await break_neo4j(server)
                await asyncio.sleep(8)
                await show("After a failed log write", server.kith)
                start = time.perf_counter()
                filler.unlink()
                await history.progress()
                await show(f"{time.perf_counter() - start:.0f} s after room was made", server.kith)
            found = await history.verify()
            print(server.served.output)
    return report(history, found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    sys.exit(asyncio.run(main(parser.parse_args().folder)))
