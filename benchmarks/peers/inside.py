"""Measures one system, inside its own environment. It reads its order, and then an empty line for each turn."""

import asyncio
import json
import logging
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from benchmarks.peers.workload import measure

WAITING, FIGURES = "waiting for a turn", "figures: "


def confine(uri: str) -> None:
    """End the process before it looks up or reaches any address but this one. A library would swallow an exception."""
    allowed = urlsplit(uri)

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("socket.connect", "socket.sendto"):
            target = arguments[1][:2]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
            target = (*arguments, None)[:2]
        else:
            return
        if target != (allowed.hostname, allowed.port):
            print(f"The peer tried to reach {target}, and was stopped.", file=sys.stderr, flush=True)
            os._exit(1)

    sys.addaudithook(guard)


def turn() -> None:
    print(WAITING, flush=True)
    if not sys.stdin.readline():
        raise SystemExit


async def main(package: str, module: str, place: dict[str, str], work: dict[str, Any]) -> None:
    async with import_module(f"benchmarks.peers.systems.{module}").opened(**place) as memory:
        figures = await measure(memory, turn, **work)
        print(FIGURES + json.dumps({"version": version(package), "figures": figures}), flush=True)


if __name__ == "__main__":
    order = json.loads(input())
    confine(order["place"].get("uri", ""))
    # Neo4j warns of something at each of two peers' searches, and printing that would count against them.
    logging.getLogger("neo4j.notifications").disabled = True
    asyncio.run(main(**order))
