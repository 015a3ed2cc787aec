"""What clients with the SDK's default settings notice of a scrub, and of a kill of Neo4j.

python -m benchmarks.scale.outage --data-dir STORE [--clients 4]

It works on a copy of a store that `benchmarks.scale.load` has grown, which no server may be using. Each client writes
and searches in turn, and then rests for half a second.
"""

import argparse
import asyncio
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable
from itertools import count
from pathlib import Path

from benchmarks.scale.load import LARGE, add_store_option
from harness.client import Client
from harness.crashing import Crashable
from harness.durability import word
from harness.gateways import KITH, command, environment
from harness.notebooks import ANN, Notebook
from kith_client import KithError, get_async_memory

REST_SECONDS = 0.5


class Traffic:
    def __init__(self, url: str, key: str, clients: int) -> None:
        self._url, self._key, self._clients = url, key, clients
        self._numbers = count()
        self.session = word()
        self.acknowledged: list[str] = []
        self.errors: list[KithError] = []

    async def through(self, name: str, event: Awaitable[object]) -> None:
        began, errors, seconds = time.perf_counter(), len(self.errors), []
        happening = asyncio.ensure_future(event)

        async def timed(call: Awaitable[object]) -> object:
            start = time.perf_counter()
            try:
                return await call
            except KithError as error:
                self.errors.append(error)
            finally:
                seconds.append(time.perf_counter() - start)

        async def client() -> None:
            async with get_async_memory(url=self._url, api_key=self._key) as memory:
                while not happening.done():
                    title = f"Parcel {next(self._numbers)} left the depot."
                    if await timed(memory.memorize(title, session_id=self.session)):
                        self.acknowledged.append(title)
                    await timed(memory.search("When did the parcel leave?"))
                    await asyncio.sleep(REST_SECONDS)

        await asyncio.gather(happening, *(client() for _ in range(self._clients)))
        took, failed, median = time.perf_counter() - began, len(self.errors) - errors, statistics.median(seconds)
        print(f"| {name} | {took:.0f} | {len(seconds):,} | {failed} | {median * 1000:.0f} | {max(seconds):.1f} |")


def holding(canary: str, store: Path) -> int:
    return len(subprocess.run(["grep", "-ril", canary, store], capture_output=True).stdout.split())


async def main(source: Path, clients: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        store, canary = shutil.copytree(source, Path(folder, "store")), word()
        server = Crashable(store, Path(folder), KITH_SCRUB_START_NODES="0")
        await server.start()
        try:
            made = await command("key", "create", "--org", LARGE, "--data-dir", store)
            kith = Client(server.http, next(each for each in made.stdout.split() if "kith_" in each).split("=")[-1])
            await Notebook(kith).note(f"Keeps a {canary} at home, and feeds it twice a day from the garden.", ANN)
            await kith.mutate("wipeContact", "scrubDue", contactKey=ANN)
            before, traffic = holding(canary, store), Traffic(server.served.url, kith.secret, clients)
            line = [KITH, "scrub", "--data-dir", store]

            print("| Through | Seconds | Calls | Errors | Median call, ms | Longest call, s |\n" + "|---" * 6 + "|")
            await traffic.through("A minute of quiet", asyncio.sleep(60))
            await traffic.through("A scrub", asyncio.to_thread(subprocess.run, line, env=environment(), check=True))
            await traffic.through("A kill of Neo4j", server.crash_neo4j())

            after, stored = holding(canary, store), await kith.every_title(sessionId=traffic.session)
            exact = sorted(stored) == sorted(traffic.acknowledged)
            print(f"Files with the forgotten word: {before} before, {after} after.", *traffic.errors, sep="\n")
            print(f"{len(traffic.acknowledged):,} writes were acknowledged. Each is stored once: {exact}.")
        finally:
            await server.__aexit__()
    return 0 if exact and before and not after and not traffic.errors else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_store_option(parser)
    parser.add_argument("--clients", type=int, default=4)
    given = parser.parse_args()
    sys.exit(asyncio.run(main(given.data_dir, given.clients)))
