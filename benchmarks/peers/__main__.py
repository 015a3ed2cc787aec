"""Times Kith over HTTP beside neo4j-agent-memory in process, one after the other.

Each has an empty embedded Neo4j of its own, with the same settings.

python -m benchmarks.peers --data DIR [--memories 10000]
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path
from uv import find_uv_bin

from benchmarks import data
from benchmarks.gateway import Client, gateway
from benchmarks.peers.workload import measure
from kith.embedded import EmbeddedNeo4j

PEER = "neo4j-agent-memory"


class Kith:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.write = client.memorize
        self.search = client.search

    async def load(self, texts: Sequence[str]) -> object:
        return await self._client.load([{"content": text} for text in texts])


def peer_python() -> Path:
    """The peer's own environment, made at the first run."""
    folder = user_cache_path("kith") / "peers" / PEER
    subprocess.run([find_uv_bin(), "venv", "--quiet", "--allow-existing", "-p", sys.executable, folder], check=True)
    subprocess.run(
        [find_uv_bin(), "pip", "install", "--quiet", "-p", folder, PEER, "sentence-transformers"], check=True
    )
    return folder / "bin/python"


def measure_peer(folder: Path, memories: int) -> dict[str, float]:
    line = [peer_python(), "-m", "benchmarks.peers.neo4j_agent_memory", folder, str(memories)]
    with tempfile.TemporaryDirectory() as store, EmbeddedNeo4j(Path(store)) as neo4j:
        env = os.environ | {"PEER_NEO4J_URI": neo4j.bolt_uri, "PEER_NEO4J_PASSWORD": neo4j.password}
        return json.loads(subprocess.check_output(line, env=env).splitlines()[-1])


async def measure_kith(folder: Path, memories: int) -> dict[str, float]:
    async with gateway() as served:
        return await measure(Kith(await served.organization("benchmark")), folder, memories)


def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--memories", type=int, default=10_000)
    options = parser.parse_args()
    ours = asyncio.run(measure_kith(options.data, options.memories))
    theirs = measure_peer(options.data, options.memories)
    print(f"| {options.memories:,} memories | Kith | {PEER} | Kith's lead |\n|---|---|---|---|")
    for name, figure in ours.items():
        lead = theirs[name] / figure if name.endswith("ms") else figure / theirs[name]
        print(f"| {name} | {figure:.1f} | {theirs[name]:.1f} | {lead:.1f}x |")


main()
