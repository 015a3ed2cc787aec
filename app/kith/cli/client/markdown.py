"""Markdown files on this machine, and sending what they hold to a server."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeVar

from kith.cli import decoding
from kith.cli.output import messages, progress_bars, results, say_redactions
from kith.core.errors import KithError, SetupError
from kith.runtime.client import Refused

T = TypeVar("T")

MEMORIZE = """mutation ($inputs: [MemorizeInput!]!) {
  memorizeMany(inputs: $inputs) { created changed entry { redactions } }
}"""
_SUFFIXES = (".md", ".markdown")
_BATCH_ITEMS = 100
_BATCH_CHARACTERS = 500_000
_OUTCOMES = ("created", "updated", "unchanged")


class Call(Protocol):
    """Runs a GraphQL operation, as `Remote` does."""

    def __call__(self, document: str, /, **variables: object) -> Any: ...


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Name the file in whatever goes wrong with it."""
    try:
        yield
    except OSError as error:
        raise SetupError(f"{error.filename or path}: {error.strerror}.") from error
    except KithError as error:
        raise SetupError(f"{path}: {error}") from error


def files_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The markdown files and the others, in order. Hidden files and subfolders are passed over."""
    with using(folder):
        found = sorted(each for each in folder.iterdir() if each.is_file() and not each.name.startswith("."))
    others = [each for each in found if each.suffix.lower() not in _SUFFIXES]
    return [each for each in found if each.suffix.lower() in _SUFFIXES], others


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
            for batch in batches(items):
                counts.update(call(batch))
                progress.advance(task, len(batch))
        finally:
            say_redactions(counts.pop("redactions", 0))
            if 0 < counts.total() < len(items):
                messages.print(f"Only {counts.total()} of {len(items)} were sent. Running this again is safe.")
    results.print(summary(counts))


def summary(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in _OUTCOMES)


def batches(items: Iterable[T], sent: Callable[[T], object] = str) -> Iterator[list[T]]:
    """`sent` gives what is sent of an item."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(str(sent(item)))
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_ITEMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def each_answer(
    remote: Call, document: str, batch: Sequence[T], sent: Callable[[T], object]
) -> list[tuple[T, Any | Refused]]:
    """A batch is all or nothing, so one that is refused is halved until the item at fault is alone."""
    try:
        return list(zip(batch, remote(document, inputs=list(map(sent, batch))), strict=True)) if batch else []
    except Refused as refused:
        if refused.extensions.get("code") not in ("INVALID", "LIMIT_EXCEEDED", "CONFLICT"):
            raise
        if len(batch) == 1:
            return [(batch[0], refused)]
    halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
    return [pair for half in halves for pair in each_answer(remote, document, half, sent)]
