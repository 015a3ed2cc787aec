"""Adds up the tallies of a gateway's worker processes, since a scrape reaches only one of them.

Each worker keeps a copy of its tallies in a folder that they share, and whichever is scraped reads them all. A copy
only grows, and stays when its worker ends, so no counter ever runs backwards.
"""

import json
import logging
import os
import secrets
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from kith.core.concurrency.background import in_background, repeat
from kith.monitoring import instruments as tallies
from kith.monitoring.metrics import CPU, MEMORY, WORKERS

log = logging.getLogger(__name__)

Totals = dict[str, dict[tuple[str, ...], list[float]]]

FOLDER_VARIABLE = "_KITH_TALLIES"
_COPY_SECONDS = 1.0


@contextmanager
def pooled() -> Iterator[None]:
    """The processes that are started in this block report as one."""
    with tempfile.TemporaryDirectory(prefix="kith-metrics-", ignore_cleanup_errors=True) as folder:
        os.environ[FOLDER_VARIABLE] = folder
        try:
            yield
        finally:
            del os.environ[FOLDER_VARIABLE]


@asynccontextmanager
async def reporting() -> AsyncIterator[None]:
    """Keep this worker's copy fresh until the block ends. A gateway of one process keeps none."""
    if (folder := _folder()) is None:
        yield
        return

    async def refresh() -> None:
        _save(folder)

    try:
        async with in_background(repeat(refresh, _COPY_SECONDS, log, "Copying this worker's metrics failed")):
            yield
    finally:
        _save(folder)


def totals() -> Totals:
    if (folder := _folder()) is None:
        return _summed([_copy()])
    own = _save(folder)
    others = [path for path in folder.glob("*.json") if path.stem != _name(os.getpid())]
    return _summed([own, *(json.loads(path.read_bytes()) for path in others)])


def _summed(copies: list[dict[str, Any]]) -> Totals:
    sums: Totals = {name: {} for name in tallies.every}
    for copy in copies:
        running = psutil.pid_exists(copy["pid"])
        for name, series in copy["tallies"].items():
            if running or not isinstance(tallies.every[name], tallies.Gauge):
                for labels, values in series:
                    before = sums[name].get(tuple(labels), [0] * len(values))
                    sums[name][tuple(labels)] = [sum(pair) for pair in zip(before, values, strict=True)]
    return sums


def _copy() -> dict[str, Any]:
    WORKERS.series[()] = [1]
    MEMORY.series[()] = [psutil.Process().memory_info().rss]
    CPU.series[()] = [time.process_time()]
    return {"pid": os.getpid(), "tallies": {name: list(each.series.items()) for name, each in tallies.every.items()}}


def _save(folder: Path) -> dict[str, Any]:
    copy, draft = _copy(), folder / f"{_name(os.getpid())}.draft"
    with suppress(OSError):  # On a full disk the last copy stands.
        draft.write_text(json.dumps(copy), encoding="utf-8")
        draft.replace(draft.with_suffix(".json"))
    return copy


def _folder() -> Path | None:
    return Path(named) if (named := os.environ.get(FOLDER_VARIABLE)) else None


@cache
def _name(pid: int) -> str:
    """A later worker may be given the same pid."""
    return f"{pid}-{secrets.token_hex(4)}"
