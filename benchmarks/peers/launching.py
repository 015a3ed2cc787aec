"""Installs and starts the systems."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import snapshot_download
from platformdirs import user_cache_path
from uv import find_uv_bin

from benchmarks.gateway import Client, gateway
from benchmarks.peers.workload import INSTALLED, measure
from kith.embedded import EmbeddedNeo4j
from kith.models.embedder import DEFAULT_MODEL
from kith.models.encoders import OnnxEncoder
from kith.models.loading import cache_first


class Peer(NamedTuple):
    package: str
    module: str
    """In systems/."""
    needs_neo4j: bool = False


PEERS = {
    "neo4j-agent-memory": Peer("neo4j-agent-memory", "neo4j_agent_memory", needs_neo4j=True),
    "mem0": Peer("mem0ai", "mem0"),
    "kanoniv": Peer("kanoniv", "kanoniv"),
    "Graphiti": Peer("graphiti-core", "graphiti", needs_neo4j=True),
}

_ROOT = Path(__file__).parents[2]
_INHERITED = ("PATH", "HOME", "TMPDIR", "LANG", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE")
"""A peer gets no API key and no proxy."""
_SILENT = {
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "MEM0_TELEMETRY": "False",
    "GRAPHITI_TELEMETRY_ENABLED": "false",
}


class _Kith:
    embedders = (INSTALLED,)
    on_java = True

    def __init__(self, client: Client) -> None:
        self._client = client
        self.write = client.memorize
        self.search = client.search

    def use(self, embedder: str) -> None:
        """It has only one."""

    async def load(self, texts: Sequence[str]) -> object:
        return await self._client.load([{"content": text} for text in texts])


async def measure_kith(work: dict[str, Any]) -> dict[str, Any]:
    async with gateway() as served:
        figures = await measure(_Kith(await served.organization("benchmark")), **work)
    return {"version": version("kith-memory"), "figures": figures}


def install(names: Sequence[str]) -> None:
    """Everything that needs the network happens here, before anything is timed."""
    # Graphiti imports httpx without declaring it.
    packages = ["httpx", "sentence-transformers", f"onnxruntime=={version('onnxruntime')}"]
    for name in names:
        uv, folder = find_uv_bin(), _environment(name)
        subprocess.run([uv, "venv", "--quiet", "--allow-existing", "-p", sys.executable, folder], check=True)
        subprocess.run([uv, "pip", "install", "--quiet", "-p", folder, PEERS[name].package, *packages], check=True)
    if names:
        OnnxEncoder()
        cache_first(snapshot_download, DEFAULT_MODEL, allow_patterns=["*.json", "vocab.txt", "model.safetensors"])


def measure_peer(name: str, work: dict[str, Any]) -> dict[str, Any]:
    peer = PEERS[name]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        place = {"folder": str(folder)}
        if peer.needs_neo4j:
            neo4j = stack.enter_context(EmbeddedNeo4j(folder / "neo4j"))
            place |= {"uri": neo4j.bolt_uri, "password": neo4j.password}
        variables = {name: os.environ[name] for name in _INHERITED if name in os.environ} | _SILENT
        variables |= {"PYTHONPATH": os.pathsep.join(map(str, [_ROOT, _ROOT / "app"])), "MEM0_DIR": str(folder)}
        line = [_environment(name) / "bin/python", "-m", "benchmarks.peers.inside"]
        order = json.dumps({"package": peer.package, "module": peer.module, "place": place, "work": work})
        output = subprocess.check_output(line, input=order, env=variables, cwd=folder, text=True)
    return json.loads(output.splitlines()[-1])


def _environment(name: str) -> Path:
    return user_cache_path("kith") / "peers" / name.lower()
