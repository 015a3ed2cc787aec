"""Fills an empty store with all that another holds, and proves that it did."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from kith.backup.fingerprint import Fingerprint, Report, ScrubProgress
from kith.core.errors import SetupError
from kith.core.graph import Node
from kith.db import graph_stream, scrub_marks
from kith.db.database import Database, Runner
from kith.db.migrations import await_indexes, pending
from kith.db.statements import Statement


@dataclass(frozen=True, slots=True)
class Size:
    nodes: int
    links: int


@dataclass(frozen=True, slots=True)
class _Rule:
    """A constraint or an index."""

    statement: str
    searches: bool


_SIZE = Statement("backup/rebuilding/size", Size)
_SCHEMA = (Statement("backup/rebuilding/constraints", _Rule), Statement("backup/rebuilding/indexes", _Rule))


async def size(runner: Runner) -> Size:
    return await _SIZE.one(runner)


async def prepare(source: Database, target: Database) -> None:
    """What can be done while `source` still takes writes. An index cannot finish building once it is read-only."""
    await pending(source)  # The copy, and the proof too, could overlook what a newer Kith has stored.
    await _create(target, {rule for rule in await _schema(source) if not rule.searches})
    await await_indexes(source)


async def rebuild(source: Database, target: Database, report: Report) -> None:
    """Fill a prepared store. Nothing may write to `source` meanwhile, but it may be halfway through a re-embedding."""
    schema, whole = await _schema(source), await size(source)
    sent, stored = Fingerprint(), Fingerprint()
    await graph_stream.write(target, _read(source, sent, report, "Copying", whole))
    report(ScrubProgress("Building the search indexes"))
    await _create(target, schema - await _schema(target))

    async for _ in _read(target, stored, report, "Verifying", whole):
        pass
    if not (sent == stored and whole == await size(source) == await size(target) and schema == await _schema(target)):
        raise SetupError("The copy differs from the store, so the store is kept as it was. Run `kith check`.")
    await scrub_marks.clear(target)


async def _schema(runner: Runner) -> set[_Rule]:
    return {rule for statement in _SCHEMA for rule in await statement.all(runner)}


async def _create(target: Database, rules: set[_Rule]) -> None:
    async with target.transaction() as transaction:
        for rule in rules:
            await transaction.run(f"CYPHER 25 {rule.statement}", {})
    await await_indexes(target)


async def _read(database: Database, seen: Fingerprint, report: Report, step: str, whole: Size) -> AsyncIterator[Node]:
    async for node in graph_stream.read(database):
        if seen.nodes % graph_stream.BATCH_NODES == 0:
            report(ScrubProgress(step, seen.nodes, whole.nodes))
        seen.add(node)
        yield node
    report(ScrubProgress(step, seen.nodes, whole.nodes))
