"""The graph as a stream of nodes with their links, in bounded memory, and the way back.

    await graph_stream.write(target, graph_stream.read(source, org))

Neo4j has no snapshots, so a stream is exact only while nothing writes. `snapshots` builds on it for a live store.
"""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import aclosing, asynccontextmanager
from datetime import UTC, datetime
from typing import IO, Any, TypeVar

import numpy as np
from neo4j.time import DateTime
from neo4j.vector import Vector

from kith.core.concurrency.retry import retrying
from kith.core.errors import Invalid
from kith.core.graph import Link, Node, Unit
from kith.core.registry import kinds
from kith.db.database import Database, Runner, Vanished
from kith.db.statements import Command, Statement

T = TypeVar("T")

BATCH_NODES = 500
BATCH_BYTES = 4 * 1024 * 1024
_BATCH_LINKS = 2000
_RETRY_SECONDS = (0,) * 4

_NODES = Statement("db/graph/nodes", tuple[str, list[str], dict[str, Any], list[tuple[str, str, dict[str, Any]]]])
_FIND = Statement("db/graph/find", tuple[str, int])
_WITH_PARTS = Statement("db/graph/with_parts", tuple[str, int])
_SET = Command("db/graph/set_properties")
_CREATE_NODES = Statement("db/graph/create_nodes", list[str])
_CREATE_LINKS = Statement("db/graph/create_links", list[int])
_LOCK = Statement("db/graph/lock", int)

Guard = Callable[[Runner], Awaitable[None]]
"""Runs first in each transaction, and may raise to stop the work."""


async def read(database: Database, org: str) -> AsyncIterator[Node]:
    for kind in kinds():
        async with aclosing(places(database, org, kind)) as batches:
            async for batch in batches:
                for node in (await nodes(database, org, batch)).values():
                    yield node


async def places(database: Database, org: str, kind: str) -> AsyncGenerator[list[str], None]:
    """Where the nodes of one kind are, in batches that are safe to read whole.

    It starts again if it trips over a deletion, so some can come twice while something writes.
    """
    async for attempt in retrying(Vanished, _RETRY_SECONDS):
        with attempt:
            async with aclosing(_FIND.stream(database, org=org, kind=kind)) as found:
                async for batch in _batched(found):
                    yield batch


def batched(found: Iterable[tuple[T, int]]) -> AsyncIterator[list[T]]:
    """Nodes' places, given with their sizes, in batches that are safe to read whole."""

    async def each() -> AsyncIterator[tuple[T, int]]:
        for pair in found:
            yield pair

    return _batched(each())


async def _batched(found: AsyncIterable[tuple[T, int]]) -> AsyncIterator[list[T]]:
    batch: list[T] = []
    weight = 0
    async for place, size in found:
        batch.append(place)
        weight += size
        if len(batch) == BATCH_NODES or weight >= BATCH_BYTES:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


async def nodes(runner: Runner, org: str | None, batch: Sequence[str]) -> dict[str, Node]:
    """The nodes at these places, apart from those that have been deleted."""
    return {
        place: Node(labels, plain(properties, "Passage" in labels), [Link(t, key, plain(p)) for t, key, p in links])
        for place, labels, properties, links in await _NODES.all(runner, org=org, places=batch)
    }


async def nodes_found(runner: Runner, org: str, found: Iterable[tuple[str, int]]) -> AsyncIterator[tuple[str, Node]]:
    """The places and nodes that a statement which ends in `db/graph/_found` gave."""
    async for batch in batched(found):
        for placed in (await nodes(runner, org, batch)).items():
            yield placed


async def with_parts(runner: Runner, org: str, units: Collection[Unit]) -> dict[Unit, dict[str, Node]]:
    """Each thing's node, and then those of its revisions or turns, by their places."""
    found: defaultdict[Unit, dict[str, Node]] = defaultdict(dict)
    rows = await _WITH_PARTS.all(runner, org=org, keys=list(map(list, units))) if units else []
    async for place, node in nodes_found(runner, org, rows):
        if node.kind:
            found[node.whole][place] = node
    return found


async def set_properties(runner: Runner, org: str, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """`changes` are by the nodes' places."""
    if changes:
        await _SET.run(runner, org=org, rows=[{"place": at, "changes": each} for at, each in changes.items()])


@asynccontextmanager
async def stilled(database: Database, org: str) -> AsyncIterator[tuple[Runner, int | None]]:
    """Hold the organization's writes while the block reads. Gives its latest commit's number, or None if it is gone."""
    async with database.transaction() as transaction:
        yield transaction, await _LOCK.first(transaction, org=org)


async def write(database: Database, stream: AsyncIterable[Node], guard: Guard | None = None) -> None:
    """Add these nodes and their links to a migrated store, a batch in each transaction, taking no lock.

    They may come in any order. The links whose other end has not come yet wait in a temporary file.
    """
    with tempfile.TemporaryFile() as waiting:
        batch: list[Node] = []
        weight = 0

        async def flush() -> None:
            async with database.transaction() as transaction:
                if guard:
                    await guard(transaction)
                early = await _link(transaction, await _create(transaction, batch))
            if early:
                pickle.dump(early, waiting)
            batch.clear()

        async for node in stream:
            batch.append(node)
            weight += _weight(node.properties) + sum(100 + _weight(link.properties) for link in node.links)
            if len(batch) == BATCH_NODES or weight >= BATCH_BYTES:
                await flush()
                weight = 0
        await flush()
        for rows in _unpickled(waiting):
            async with database.transaction() as transaction:
                if guard:
                    await guard(transaction)
                _refuse_loose(await _link(transaction, rows))


async def create(transaction: Runner, created: Sequence[Node]) -> None:
    """Add a few nodes, whose links lead to each other or to what is there."""
    _refuse_loose(await _link(transaction, await _create(transaction, created)))


async def _create(transaction: Runner, created: Sequence[Node]) -> list[dict[str, Any]]:
    """Store the nodes, and return their links as rows for `_link`."""
    stored = await _CREATE_NODES.one(transaction, rows=list(map(row, created))) if created else []
    return [_link_row(node, place, link) for node, place in zip(created, stored, strict=True) for link in node.links]


def row(node: Node) -> dict[str, Any]:
    """As `db/graph/_filled` takes it."""
    vectors = {name: Vector(value) for name, value in node.properties.items() if isinstance(value, np.ndarray)}
    rest = {name: value for name, value in node.properties.items() if name not in vectors}
    return {"labels": node.labels, "properties": rest, "vectors": vectors}


def _link_row(node: Node, place: str, link: Link) -> dict[str, Any]:
    if node.kind is None or link.type not in node.rules.links:
        raise Invalid(f"Kith makes no {link.type} relationship on a node labelled {', '.join(node.labels)}.")
    return link._asdict() | {
        "place": place,
        "org": node.properties["org"],
        "label": node.rules.links[link.type],
        "incoming": link.type in node.rules.incoming,
    }


async def _link(transaction: Runner, rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Store links, and return those whose other end is missing."""
    loose = []
    for start in range(0, len(rows), _BATCH_LINKS):
        some = rows[start : start + _BATCH_LINKS]
        made = set(await _CREATE_LINKS.one(transaction, rows=some))
        loose += [row for index, row in enumerate(some) if index not in made]
    return loose


def _refuse_loose(loose: Sequence[dict[str, Any]]) -> None:
    for row in loose:
        raise Invalid(f"A {row['type']} link leads to {row['key']!r}, which is no {row['label']} of its organization.")


def _unpickled(file: IO[bytes]) -> Iterator[Any]:
    end = file.tell()
    file.seek(0)
    while file.tell() < end:
        yield pickle.load(file)


def _weight(properties: Mapping[str, Any]) -> int:
    return sum(
        len(value) if isinstance(value, str) else 50 * len(value) if isinstance(value, list) else 0
        for value in properties.values()
    )


def plain(properties: dict[str, Any], has_vectors: bool = False) -> dict[str, Any]:
    for name, value in properties.items():
        if isinstance(value, DateTime):
            properties[name] = _moment(value)
        elif isinstance(value, list) and value:
            if isinstance(value[0], DateTime):
                properties[name] = list(map(_moment, value))
            elif has_vectors and isinstance(value[0], float):
                properties[name] = np.array(value, dtype=np.float32)
    return properties


def _moment(value: DateTime) -> datetime:
    """The driver's own UTC would be written back as a named zone, and Neo4j holds that unequal to the offset 0."""
    native = value.to_native()
    return native.astimezone(UTC) if native.tzinfo else native
