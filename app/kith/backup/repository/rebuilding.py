"""Fills an empty store with all that another holds, while that one takes writes, and proves that it did.

It goes by Neo4j's own ids and its transaction log, so it needs to know no kind of node and no statement. The work is
done in rounds, each of which starts at a cut in the log. The first copies everything, and each later one what the log
has named since the cut before. Whatever the log names again during a round is left blank for the next. So the copy only
ever holds things as they were at one cut, and breaks no constraint. A round with no other commit ends the work.
"""

import logging
from array import array
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from kith.core.concurrency.background import in_background, repeat
from kith.core.errors import SetupError, Unavailable
from kith.core.graph import Node
from kith.db import graph_stream, scrub_marks
from kith.db.database import Database, Runner
from kith.db.migrations import await_indexes, pending
from kith.db.statements import Command, Statement
from kith.db.transaction_log import TransactionLog

log = logging.getLogger(__name__)

_IDS_AT_ONCE = 2000
_FEW_CHANGES = 1000
_MOST_ROUNDS = 10
_LOCK_SECONDS = 45
"""After this long Neo4j lets the writes that wait for the last round go on, and the scrub fails."""
_NOWHERE = -1
_BLANK = Node([], {})
_OUTRUN = "The copy could not draw level with the writes. Run it again when there are fewer."

_Step = Callable[[list[int]], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class ScrubProgress:
    step: str
    done: int = 0
    total: int | None = None
    """In records, for the steps that go through the whole store."""


Report = Callable[[ScrubProgress], None]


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
_EXTENT = Statement("backup/rebuilding/extent", Size)
_SCHEMA = (Statement("backup/rebuilding/constraints", _Rule), Statement("backup/rebuilding/indexes", _Rule))
_WEIGH = Statement("backup/rebuilding/weigh", tuple[int, int])
_NODES = Statement("backup/rebuilding/nodes", tuple[int, list[str], dict[str, Any]])
_LINKS = Statement("backup/rebuilding/links", tuple[int, str, int, int, dict[str, Any]])
_PUT_NODES = Statement("backup/rebuilding/put_nodes", list[tuple[int, int]])
_PUT_LINKS = Statement("backup/rebuilding/put_links", list[tuple[int, int]])
_BLANK_NODES = Command("backup/rebuilding/blank_nodes")
_DELETE_NODES = Command("backup/rebuilding/delete_nodes")
_DELETE_LINKS = Command("backup/rebuilding/delete_links")
_CUT = Statement("backup/rebuilding/cut", int)
_LOCK = Command("backup/rebuilding/lock")


async def size(runner: Runner) -> Size:
    return await _SIZE.one(runner)


async def rebuild(
    source: Database, target: Database, commits: TransactionLog, report: Report, halt: Callable[[], object]
) -> None:
    """Returns once `halt` has ended the source's Neo4j, and `target` is known to hold its every commit.

    Each read of `source` must wait for the commits before it to be applied, as it does through `neo4j://`.
    """
    await pending(source)  # A newer Kith may mark what is forgotten in another way.
    scrubbed, copy = await scrub_marks.standing(source), _Copy(source, target, commits, report)

    async def follow() -> None:
        commits.read()

    async with in_background(repeat(follow, 0.2, log, "Reading the transaction log failed")):
        await copy.everything()
        report(ScrubProgress("Catching up"))
        for _ in range(_MOST_ROUNDS):
            if await copy.catch_up() <= _FEW_CHANGES:
                break
        report(ScrubProgress("Switching to the copy"))
        lock = AsyncExitStack()
        try:
            # The locks only make it likely that nothing is committed. The proof is the log of the halted store.
            await _LOCK.run(await lock.enter_async_context(source.transaction(_LOCK_SECONDS)))
            await copy.draw_level()
            halt()
        finally:
            with suppress(Unavailable):
                await lock.aclose()
    if not copy.is_level():
        raise SetupError(_OUTRUN)
    await _DELETE_NODES.run(target, ids=copy.nodes.pop([copy.own_mark]))
    await scrub_marks.clear(target, scrubbed)


class _Places:
    """The copy's id for each id in the source."""

    def __init__(self) -> None:
        self._places = array("q")

    def __getitem__(self, original: int) -> int:
        return self._places[original] if original < len(self._places) else _NOWHERE

    def of(self, originals: Sequence[int]) -> list[int]:
        return [place for each in originals if (place := self[each]) != _NOWHERE]

    def update(self, pairs: Sequence[tuple[int, int]]) -> None:
        for original, place in pairs:
            self._places.extend([_NOWHERE] * (original + 1 - len(self._places)))
            self._places[original] = place

    def pop(self, originals: Sequence[int]) -> list[int]:
        places = self.of(originals)
        self.update([(each, _NOWHERE) for each in originals])
        return places


class _Copy:
    own_mark: int
    """The node that each cut writes to. So it is always left blank."""

    def __init__(self, source: Database, target: Database, commits: TransactionLog, report: Report) -> None:
        self._source = source
        self._target = target
        self._commits = commits
        self._report = report
        self.nodes, self._links = _Places(), _Places()

    async def everything(self) -> None:
        await self._add_rules(searches=False)
        await self._cut()
        extent = await _EXTENT.one(self._source)
        nodes, links = range(extent.nodes), range(extent.links)
        await self._each(nodes, links, self._copy_nodes, self._copy_links, "Copying")
        self._report(ScrubProgress("Building the search indexes"))
        await self._add_rules(searches=True)
        # Coming last, this also finds what has changed since it was copied without the log's saying so.
        await self._each(nodes, links, self._verify_nodes, self._verify_links, "Verifying")

    async def catch_up(self) -> int:
        """One more round. Returns how many nodes and relationships it has left for the next."""
        nodes, links = await self._cut()
        await self._each(nodes, links, self._blank_nodes, self._delete_links)
        await self._each(nodes, links, self._copy_nodes, self._copy_links)
        await self._each(nodes, links, self._verify_nodes, self._verify_links)
        await self._add_rules(searches=True)
        left = self._commits.read()
        return len(left.nodes) + len(left.links)

    async def draw_level(self) -> None:
        for _ in range(_MOST_ROUNDS):
            await self.catch_up()
            old, new = [(await size(each), await _schema(each)) for each in (self._source, self._target)]
            if self.is_level():
                if old[1] != new[1]:
                    raise SetupError("An index was dropped meanwhile, as `kith reembed` does. Run it again.")
                return _same(old, new)
        raise SetupError(_OUTRUN)

    def is_level(self) -> bool:
        """Whether the last cut's own commit is the only one since."""
        return self._commits.is_at(1)

    async def _cut(self) -> tuple[list[int], list[int]]:
        """A commit is logged before it is applied. A read waits for this one, and so for all that came before it."""
        changes = self._commits.take()
        self.own_mark = await _CUT.one(self._source)
        return sorted(changes.nodes), sorted(changes.links)

    async def _each(
        self, nodes: Sequence[int], links: Sequence[int], on_nodes: _Step, on_links: _Step, name: str = ""
    ) -> None:
        done = 0
        for ids, step in ((nodes, on_nodes), (links, on_links)):
            for chunk in _chunks(ids):
                if name:
                    self._report(ScrubProgress(name, done, len(nodes) + len(links)))
                await step(chunk)
                done += len(chunk)

    async def _blank_nodes(self, ids: list[int]) -> None:
        await _BLANK_NODES.run(self._target, ids=self.nodes.of(ids))

    async def _delete_links(self, ids: list[int]) -> None:
        await _DELETE_LINKS.run(self._target, ids=self._links.pop(ids))

    async def _copy_nodes(self, ids: list[int]) -> None:
        gone = set(ids)
        async for batch in graph_stream.batched(await _WEIGH.all(self._source, ids=ids)):
            found, changing = await _nodes(self._source, batch), self._commits.read().nodes
            rows = [
                graph_stream.row(_BLANK if each in changing else node) | {"id": each, "place": self.nodes[each]}
                for each, node in found.items()
            ]
            self.nodes.update(await _PUT_NODES.one(self._target, rows=rows))
            gone -= found.keys()
        # One that was deleted only after the cut may still have its relationships in the copy.
        await _DELETE_NODES.run(self._target, ids=self.nodes.pop(list(gone - self._commits.read().nodes)))

    async def _copy_links(self, ids: list[int]) -> None:
        found, changing = await _links(self._source, ids), self._commits.read().links
        rows = [
            [each, kind, self.nodes[start], self.nodes[end], properties]
            for each, (kind, start, end, properties) in found.items()
            if each not in changing
        ]
        self._links.update(await _PUT_LINKS.one(self._target, rows=rows))

    async def _verify_nodes(self, ids: list[int]) -> None:
        gone = set(ids)
        async for batch in graph_stream.batched(await _WEIGH.all(self._source, ids=ids)):
            old, new = await _nodes(self._source, batch), await _nodes(self._target, self.nodes.of(batch))
            for each in old.keys() - self._commits.read().nodes:
                _same(_spelled(old[each]), (copy := new.get(self.nodes[each])) and _spelled(copy))
            gone -= old.keys()
        _same([], self.nodes.of(list(gone - self._commits.read().nodes)))

    async def _verify_links(self, ids: list[int]) -> None:
        old, new = await _links(self._source, ids), await _links(self._target, self._links.of(ids))
        for each in set(ids) - self._commits.read().links:
            link = old.get(each)
            wanted = link and (link[0], self.nodes[link[1]], self.nodes[link[2]], link[3])
            _same(repr(wanted), repr(new.get(self._links[each])))

    async def _add_rules(self, *, searches: bool) -> None:
        """Search indexes are built faster once the nodes are there."""
        missing = await _schema(self._source) - await _schema(self._target)
        if rules := [rule for rule in missing if searches or not rule.searches]:
            async with self._target.transaction() as transaction:
                for rule in rules:
                    await transaction.run(f"CYPHER 25 {rule.statement}", {})
            await await_indexes(self._target)


async def _schema(runner: Runner) -> set[_Rule]:
    return {rule for statement in _SCHEMA for rule in await statement.all(runner)}


async def _nodes(runner: Runner, ids: list[int]) -> dict[int, Node]:
    found = await _NODES.all(runner, ids=ids)
    return {each: Node(labels, graph_stream.plain(values, "Passage" in labels)) for each, labels, values in found}


async def _links(runner: Runner, ids: list[int]) -> dict[int, tuple[str, int, int, dict[str, Any]]]:
    return {
        each: (kind, start, end, dict(sorted(graph_stream.plain(values).items())))
        for each, kind, start, end, values in await _LINKS.all(runner, ids=ids)
    }


def _spelled(node: Node) -> str:
    """It tells 1 from 1.0. An array's own `repr` rounds its numbers, and leaves out the middle of a long one."""
    exact = (
        (name, each.data.hex() if isinstance(each, np.ndarray) else each) for name, each in node.properties.items()
    )
    return repr((sorted(node.labels), sorted(exact)))


def _same(old: object, new: object) -> None:
    if old != new:
        raise SetupError("The copy differs from the store, so the store is kept as it was. Run `kith check`.")


def _chunks(ids: Sequence[int]) -> Iterator[list[int]]:
    return (list(ids[start : start + _IDS_AT_ONCE]) for start in range(0, len(ids), _IDS_AT_ONCE))
