"""Installs and starts the systems."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import AsyncExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path
from uv import find_uv_bin

from benchmarks.peers.report import KITH
from benchmarks.peers.turns import Player
from benchmarks.support.gateway import gateway
from kith.ml.embedder import DEFAULT_MODEL
from kith.ml.encoders import OnnxEncoder
from kith.ml.loading import cache_first
from kith.runtime.embedded import EmbeddedNeo4j, jvm


class System(NamedTuple):
    package: str
    module: str
    """In systems/."""
    needs_neo4j: bool = False


PEERS = {
    "neo4j-agent-memory": System("neo4j-agent-memory", "neo4j_agent_memory", needs_neo4j=True),
    "mem0": System("mem0ai", "mem0"),
    "kanoniv": System("kanoniv", "kanoniv"),
    "Graphiti": System("graphiti-core", "graphiti", needs_neo4j=True),
}
_KITH = System("kith-memory", "kith_over_http")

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


async def launch(name: str, work: dict[str, Any], stack: AsyncExitStack) -> Player:
    """Starts a system with an empty store, and leaves it waiting for its first turn. It ends with `stack`."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    place, servers = {"folder": str(folder)}, []
    system, python = (_KITH, sys.executable) if name == KITH else (PEERS[name], _environment(name) / "bin/python")
    if name == KITH:
        kith = await stack.enter_async_context(gateway())
        place |= {"uri": kith.served.url, "password": (await kith.organization("benchmark")).key}
        servers = [psutil.Process(kith.served.process.pid)]
    elif system.needs_neo4j:
        # Borrowed, it has no supervisor, which would take a suspended Neo4j for a hung one.
        neo4j = EmbeddedNeo4j(folder / "neo4j")
        address = stack.enter_context(neo4j.borrowed())
        place |= {"uri": address.bolt_uri, "password": address.password}
        servers = jvm.running_in(neo4j.directory.home)
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ} | _SILENT
    variables |= {"PYTHONPATH": os.pathsep.join(map(str, [_ROOT, _ROOT / "app"])), "MEM0_DIR": str(folder)}
    line, pipe = [python, "-m", "benchmarks.peers.inside"], subprocess.PIPE
    process = subprocess.Popen(line, stdin=pipe, stdout=pipe, env=variables, cwd=folder, text=True)  # noqa: ASYNC220
    player = Player(name, stack.enter_context(process), servers)
    stack.callback(player.resume)
    player.play(json.dumps({"package": system.package, "module": system.module, "place": place, "work": work}))
    return player


def _environment(name: str) -> Path:
    return user_cache_path("kith") / "peers" / name.lower()
