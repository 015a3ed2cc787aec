"""Markdown files on this machine, and sending what they hold to a server."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kith.cli import decoding
from kith.cli.output import messages, progress_bars, results, say_redactions
from kith.core.errors import KithError, SetupError

MEMORIZE = """mutation ($inputs: [MemorizeInput!]!) {
  memorizeMany(inputs: $inputs) { created changed entry { redactions } }
}"""
_SUFFIXES = (".md", ".markdown")
_BATCH_ITEMS = 100
_BATCH_CHARACTERS = 500_000
_OUTCOMES = ("created", "updated", "unchanged")


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Name the file in whatever goes wrong with it."""
    try:
        yield
    except OSError as error:
        raise SetupError(f"{error.filename or path}: {error.strerror}.") from error
    except KithError as error:
        raise SetupError(f"{path}: {error}") from error


def files_in(folder: Path, *, nested: bool) -> list[Path]:
    """The markdown files, in order. Hidden files and folders, and `node_modules`, are passed over."""
    found = []
    with using(folder), os.scandir(folder) as listed:
        children = sorted((child for child in listed if not child.name.startswith(".")), key=lambda child: child.name)
    for child in children:
        if child.is_file() and child.name.lower().endswith(_SUFFIXES):
            found.append(Path(child))
        elif nested and child.is_dir(follow_symlinks=False) and child.name != "node_modules":
            found += files_in(Path(child), nested=True)
    return found


def decode(data: bytes) -> str:
    """The text, with its line ends as they are."""
    return decoding.decode(data).text


def encode(text: str) -> bytes:
    """UTF-8. Reading drops a byte order mark, so a text that starts with one of its own gets another."""
    return text.encode("utf-8-sig" if text.startswith("\ufeff") else "utf-8")


def tally(stored: Iterable[Mapping[str, Any]]) -> Counter[str]:
    """The answer to `MEMORIZE`, as `send` counts it."""
    counts: Counter[str] = Counter()
    for each in stored:
        counts["created" if each["created"] else "updated" if each["changed"] else "unchanged"] += 1
        counts["redactions"] += each["entry"]["redactions"]
    return counts


def send(items: Sequence[Mapping[str, Any]], call: Callable[[Sequence[Mapping[str, Any]]], Mapping[str, int]]) -> None:
    """Send the items in batches, and print how many were created, updated and unchanged."""
    counts: Counter[str] = Counter()
    with progress_bars() as progress:
        task = progress.add_task("Sending", total=len(items))
        try:
            for batch in _batches(items):
                counts.update(call(batch))
                progress.advance(task, len(batch))
        finally:
            say_redactions(counts.pop("redactions", 0))
            if 0 < counts.total() < len(items):
                messages.print(f"Only {counts.total()} of {len(items)} were sent. Running this again is safe.")
    results.print(", ".join(f"{counts[outcome]} {outcome}" for outcome in _OUTCOMES))


def _batches(items: Sequence[Mapping[str, Any]]) -> Iterator[Sequence[Mapping[str, Any]]]:
    start, size = 0, 0
    for end, item in enumerate(items, 1):
        size += len(str(item))
        if size >= _BATCH_CHARACTERS or end - start == _BATCH_ITEMS or end == len(items):
            yield items[start:end]
            start, size = end, 0
