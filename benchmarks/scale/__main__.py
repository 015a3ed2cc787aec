"""Times every GraphQL query and mutation, MCP tool, REST route and everyday command as one store grows.

python -m benchmarks.scale --data DIR --data-dir STORE 1000 100000

The store is kept, and grown to each size in turn as `benchmarks.scale.load` describes. Calls are made in the large
organization, in a different small one each round (GraphQL only), and on an entity that has a tenth of the large one's
memories, up to 10,000 entries. They take turns, and the first round is not counted, since Neo4j plans in it. A call
drops out once it has taken two seconds. What the calls write stays in the store. Last at each size, a plain search in
the large organization is timed 300 times, after 1,500 others. A machine's speed drifts, so to compare that with
another size, name a store of that size as `--beside`: its server is then timed too, and the two take turns.
"""

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import aiohttp
import psutil
import uvloop

from benchmarks.scale import adapters, fields, load, texts
from benchmarks.scale.calls import Call, filled
from benchmarks.scale.profiling import profiled
from benchmarks.scale.scene import Scene
from benchmarks.support.data import arguments
from benchmarks.support.gateway import Client, gateway
from benchmarks.support.timing import interleaved
from harness.gateways import running
from kith.api.graphql.schema import schema
from kith.api.mcp.catalog import TOOLS
from kith.api.rest.table import ENDPOINTS
from kith.auth.models import KeyInput
from kith.auth.repository import organizations
from kith.auth.service.keys import Keys
from kith.auth.service.organizations import local_caller
from kith.cli.main import EVERYDAY
from kith.db.database import Database
from kith.db.writer import Writer
from kith.runtime.storage import borrowed_database
from kith.settings import Settings, load_settings
from kith_client import get_async_memory

GRAPHQL = [*fields.QUERIES, *fields.MUTATIONS]
CALLS = {
    "large": [*GRAPHQL, *adapters.TOOLS, *adapters.ROUTES, *adapters.METHODS, *adapters.COMMANDS],
    "small": GRAPHQL,
    "entity": fields.ON_THE_LARGE_ENTITY,
}
ENOUGH_MS = 2000

Figures = dict[tuple[str, str], float]
"""By where a call was made, and its name."""


def uncovered() -> list[str]:
    roots = (schema._schema.query_type, schema._schema.mutation_type)
    offered = {
        *(("GraphQL", name) for root in roots for name in root.fields),
        *(("MCP", name) for name in TOOLS),
        *(("REST", f"{each.method} {each.path}") for each in ENDPOINTS),
        *(("kith", each.__name__) for each in EVERYDAY),
    }
    return sorted(map(" ".join, offered - {(call.interface, call.operation) for call in CALLS["large"]}))


@dataclass(frozen=True)
class Stage:
    url: str
    http: aiohttp.ClientSession
    database: Database
    texts: Iterator[str]
    hits: Counter[str] | None
    """The gateway's db hits, if it is being profiled."""

    @asynccontextmanager
    async def scene(self, name: str) -> AsyncIterator[Scene]:
        database = self.database
        organization, _ = await organizations.ensure(database, name)
        key = (await Keys(database, Writer(database)).create(local_caller(organization), KeyInput(name="scale"))).secret
        size = (await load.progress(database))[name]
        with tempfile.TemporaryDirectory() as scratch:
            async with get_async_memory(url=self.url, api_key=key) as sdk:
                client = Client(self.http, key)
                scene = Scene(self.url, client, sdk, database, organization.id, size, self.texts, Path(scratch))
                await scene.prepare()
                yield scene
                await scene.large_entity()

    async def measure(self, where: str, calls: Sequence[Call], size: int, rounds: int) -> Figures:
        """Each call's median milliseconds, or else the db hits of each of its statements in the last round."""
        taken: defaultdict[str, list[float]] = defaultdict(list)
        profiles: Figures = {}
        for _ in range(rounds):
            async with self.scene(random.choice(load.small_names(size)) if where == "small" else load.LARGE) as scene:
                for call in calls:
                    if sum(taken[call.name][1:]) < ENOUGH_MS:
                        taken[call.name].append(await self._time(call, scene))
                        profiles |= {(where, f"{call.name}: {name}"): n for name, n in (self.hits or {}).items()}
        if self.hits is not None:
            return profiles
        return {(where, name): statistics.median(each[1:]) for name, each in taken.items() if each[1:]}

    async def warm_search(self, beside: Path | None) -> str:
        async with AsyncExitStack() as stack:
            own = (await stack.enter_async_context(self.scene(load.LARGE))).client
            searches = {"own": lambda: own.search(next(self.texts))}
            if beside:
                other = await (await stack.enter_async_context(gateway(beside))).organization(load.LARGE)
                searches["beside"] = lambda: other.search(next(self.texts))
            await interleaved(searches, 1, streak=1500)
            medians = await interleaved(searches, 12, streak=25)
        return ", beside ".join(f"{each:.1f}" for each in medians.values())

    async def _time(self, call: Call, scene: Scene) -> float:
        try:
            given = await filled(call.arguments, scene)
            if self.hits:
                self.hits.clear()
            start = time.perf_counter()
            await call.send(scene, given)
        except Exception as error:
            error.add_note(f"In {call.name}")
            raise
        return (time.perf_counter() - start) * 1000


async def footprint(database: Database, settings: Settings, server: int) -> str:
    """Neo4j's logs of transactions are left out, since they are dropped at each checkpoint."""
    [memories] = await database.run("CYPHER 25 MATCH (memory:Memory) RETURN count(memory)", {})
    process = psutil.Process(server)
    java = sum(child.memory_info().rss for child in process.children() if child.name() == "java")
    disk = sum(file.stat().st_size for file in settings.data_dir.glob("neo4j/data/databases/neo4j/**/*"))
    return f"{memories:,} | {process.memory_info().rss >> 20:,} MB | {java >> 20:,} MB | {disk // memories:,}"


def show(figures: dict[int, Figures], profiling: bool) -> None:
    """What grew most comes first, or with one size what is largest."""
    first, last = figures[min(figures)], figures[max(figures)]
    growth = {key: value / first[key] for key, value in last.items() if first.get(key) and len(figures) > 1}
    print(f"\n| {'db hits' if profiling else 'Median ms'} | Where | {' | '.join(f'{n:,}' for n in figures)} | Growth |")
    print("|---" * (len(figures) + 3) + "|")
    for key in sorted(last, key=lambda key: (growth.get(key, 0), last[key]), reverse=True):
        cells = [f"{each[key]:,.{0 if profiling else 1}f}" if key in each else "" for each in figures.values()]
        print(f"| {key[1]} | {key[0]} | {' | '.join(cells)} | {f'{growth[key]:.1f}x' if key in growth else ''} |")


async def main(given: argparse.Namespace) -> None:
    settings, sizes = load_settings(data_dir=given.data_dir), sorted(given.sizes)
    chosen = {w: [c for c in calls if re.search(given.only, f"{c.name} ({w})")] for w, calls in CALLS.items()}
    chosen = {where: calls for where, calls in chosen.items() if calls}
    unused = texts.unused(given.data)
    random.shuffle(unused)
    figures, footprints, rounds = {}, [], 1 if given.profile else 1 + given.rounds
    async with AsyncExitStack() as stack:
        if given.profile:
            inside = await stack.enter_async_context(running(settings))
            url, hits = inside.url, stack.enter_context(profiled(inside.database))
        else:
            served = (await stack.enter_async_context(gateway(settings.data_dir))).served
            url, hits = served.url, None
        http = await stack.enter_async_context(aiohttp.ClientSession(url))
        database = await stack.enter_async_context(borrowed_database(settings))
        if (held := (await load.progress(database)).get(load.LARGE, 0)) > sizes[0]:
            sys.exit(f"This store has {held:,} memories already. Ask for that many or more, or name another.")
        stage = Stage(url, http, database, cycle(unused), hits)
        for size in sizes:
            await load.grow(database, settings, given.data, size)
            if size == sizes[0] and not given.profile:
                fields_chosen = [call for call in GRAPHQL if any(call in calls for calls in chosen.values())]
                await stage.measure("small", fields_chosen, size, given.warm_up)
            figures[size] = {}
            for where, calls in chosen.items():
                print(f"{size:,}, {where}: {len(calls)} calls", file=sys.stderr)
                figures[size] |= await stage.measure(where, calls, size, rounds)
            if not given.profile and settings.neo4j_uri is None:
                warm = await stage.warm_search(given.beside)
                footprints.append(f"| {size:,} | {warm} | {await footprint(database, settings, served.process.pid)} |")
        # Last, since its model stays in the gateway's memory.
        if re.search(given.only, f"{fields.RERANKED.name} (large)"):
            figures[size] |= await stage.measure("large", [fields.RERANKED], size, rounds)
    show(figures, given.profile)
    if footprints:
        print(
            "\n| Size | Warm search, ms | Memories in all | Gateway, resident | Neo4j, resident | Bytes on disk, each |"
        )
        print("|---|---|---|---|---|---|", *footprints, sep="\n")


if __name__ == "__main__":
    parser = arguments(__doc__)
    load.add_store_option(parser)
    parser.add_argument("sizes", type=load.thousands, nargs="+", help="multiples of 1,000")
    parser.add_argument("--only", default="", help=r"a pattern for `NAME (WHERE)`, such as 'GraphQL search \('")
    parser.add_argument("--beside", type=Path, metavar="STORE", help="another store, to compare a warm search with")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--warm-up", type=int, default=3, help="rounds in small organizations first, for Java's sake")
    parser.add_argument("--profile", action="store_true", help="list each statement's db hits instead of times")
    options = parser.parse_args()
    if missing := uncovered():
        sys.exit(f"No call covers {', '.join(missing)}. Add one to fields.py or adapters.py.")
    uvloop.run(main(options))
