"""Kills the gateway or Neo4j at random under 16 writers, then checks everything that was acknowledged.

python -m benchmarks.faults [--kills 50] [--seed 0] [--workers 1] [--scrubbing]

With `--scrubbing`, each kill falls in a scrub, whose steps take turns.
"""

import argparse
import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from harness.crashing import Crashable
from harness.durability import WriteHistory
from harness.gateways import KITH, environment
from harness.waiting import until

CALM_SECONDS = (0.0, 4.0)
STEPS = (
    "starting an empty",
    "copying",
    "building",
    "verifying",
    "catching up",
    "switching",
    "replacing",
    "starting on",
)


def report(history: WriteHistory, found: list[str]) -> int:
    print("Counts:", ", ".join(f"{count} {kind}" for kind, count in sorted(history.counts.items())))
    print("\n".join(found) or "Nothing is lost, brought back or half done, and kith check is clean.")
    return 1 if found else 0


@asynccontextmanager
async def scrub_at(server: Crashable, step: str) -> AsyncIterator[None]:
    """The block begins as a scrub comes to this step."""
    earlier = len(server.served.output)
    line = (KITH, "scrub", "--data-dir", server.directory.path)
    scrub = await asyncio.create_subprocess_exec(*line, env=environment(), stderr=asyncio.subprocess.PIPE)
    told = asyncio.create_task(scrub.stderr.read())
    await until(lambda: f"Scrub: {step}" in server.served.output[earlier:] or told.done())
    yield
    print(f"At `{step}`:", (await told).decode().splitlines()[-1])
    await scrub.wait()


async def main(kills: int, seed: int, workers: int, scrubbing: bool) -> int:
    chance, outages, start = random.Random(seed), defaultdict(list), time.perf_counter()
    variables = {name: value for name, value in os.environ.items() if name == "KITH_NEO4J_JAVA_OPTIONS"}
    with tempfile.TemporaryDirectory() as folder:
        async with Crashable(Path(folder, "data"), Path(folder), "--workers", workers, **variables) as server:
            history = WriteHistory(server, seed)
            async with history.writing():
                await history.progress()
                for number in range(1, kills + 1):
                    await asyncio.sleep(chance.uniform(*CALM_SECONDS))
                    victim, step = chance.choice(("gateway", "Neo4j")), STEPS[(number - 1) % len(STEPS)]
                    if scrubbing and step in STEPS[-3:]:
                        victim = "gateway"  # The scrub ends Neo4j itself.
                    async with scrub_at(server, step) if scrubbing else nullcontext():
                        outages[victim].append(await history.kill(victim, chance))
                    print(f"{number}: killed {victim}, ready after {outages[victim][-1]:.1f} s", flush=True)
                    await history.progress()
            found = await history.verify()
    for victim, seconds in outages.items():
        middle = statistics.median(seconds)
        print(f"{len(seconds)} kills of {victim}: ready after {middle:.1f} s (median), {max(seconds):.1f} s at most")
    print(f"It took {time.perf_counter() - start:.0f} s.")
    return report(history, found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--scrubbing", action="store_true")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
