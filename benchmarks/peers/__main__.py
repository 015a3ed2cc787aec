"""Times Kith over HTTP beside neo4j-agent-memory, mem0, kanoniv and Graphiti, in turns.

python -m benchmarks.peers --data DIR [--memories 10000] [--only NAME]... [--out docs/images/peers]

Each peer runs in process, without an LLM, in an environment of its own under the user's cache, which the first run
makes. Its telemetry is off, and its run fails if it tries to reach anything but its own Neo4j. Every system has an
empty store with its durable defaults; those that need Neo4j get the one that Kith embeds, with the same settings.

All use all-MiniLM-L6-v2. A peer is measured twice on one store: as installed, where sentence-transformers runs the
model, and with Kith's ONNX embedder swapped in, to show how much of the difference is only the model's runtime.

The rules are the same for everybody, and are in workload.py:

- The texts and their order are the same, and no text is written or searched for twice. A search asks for ten hits.
- All are started first, and then take turns: one batch of the load, or a slice of a phase. Between its turns a system
  is suspended, with its servers. A machine's speed can drift by half within minutes, and this way all meet the same.
- The store is loaded in batches of 500, by the system's best bulk path. A peer's two embedders take turns, so that they
  get equal time and meet stores of the same sizes.
- Java compiles what it runs often, so a system on Neo4j first warms up for 1,000 writes or 15 seconds, and
  3,000 searches or 40 seconds.
- Each phase ends at a count or a time, whichever comes first. Searches are timed before writes.
- A system that is slower with 16 clients than with one is given its rate with one, as it could queue them.
"""

import asyncio
import json
import os
import platform
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from benchmarks.peers import chart, report
from benchmarks.peers.launching import PEERS, install, launch
from benchmarks.peers.report import KITH
from benchmarks.peers.turns import in_turns
from benchmarks.support import data
from kith.runtime.signals import interruptible


async def measure(names: list[str], work: dict[str, Any]) -> dict[str, Any]:
    async with AsyncExitStack() as stack:
        players = []
        for name in names:
            print(f"Starting {name}", file=sys.stderr)
            players.append(await launch(name, work, stack))
        print("Measuring", file=sys.stderr)
        return dict(in_turns(players))


def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--memories", type=int, default=10_000)
    parser.add_argument("--only", action="append", choices=[KITH.lower(), *map(str.lower, PEERS)], type=str.lower)
    parser.add_argument("--out", type=Path, help="write the figures to OUT.json, and their chart to OUT.svg")
    parser.add_argument("--haste", type=float, default=1, help="shorten each phase by this factor, for a trial")
    options = parser.parse_args()
    chosen = [name for name in (KITH, *PEERS) if not options.only or name.lower() in options.only]
    work = {"data": str(options.data.resolve()), "memories": options.memories, "haste": options.haste}

    install([name for name in chosen if name != KITH])
    with interruptible():  # Or a system could be left suspended.
        systems = asyncio.run(measure(chosen, work))
    run = {
        "memories": options.memories,
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "systems": systems,
    }
    if options.out:
        options.out.with_suffix(".json").write_text(json.dumps(run, indent=2) + "\n")
        options.out.with_suffix(".svg").write_text(chart.draw(run))
    print(report.table(run))


main()
