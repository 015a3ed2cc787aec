"""An organization as it stood at one commit, read while it is being written to.

Everything is read into a spool without the lock. Then whatever the feed says has changed meanwhile is read again, in
rounds that get shorter, and only the last round holds the lock. The feed names what callers see, not every node that a
write touches, so `_Catching` also knows what goes with each change.
"""

from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import aclosing, asynccontextmanager, closing
from datetime import datetime, timedelta

from kith.backup import invariants
from kith.backup.repository.spool import Spool, targets
from kith.core.changes import Action, Subject
from kith.core.errors import Conflict
from kith.core.graph import Node, Unit
from kith.core.registry import kinds
from kith.core.time import now
from kith.db import graph_stream
from kith.db.database import Database, Runner
from kith.db.statements import Statement
from kith.entries.models import EntryType

_CHANGES = Statement("backup/snapshots/changes", tuple[str, int])
_UNANNOUNCED = Statement("backup/snapshots/unannounced", tuple[str, int])
_BY_KEYS = Statement("backup/snapshots/by_keys", tuple[str, int])
_AROUND_ENTITIES = Statement("backup/snapshots/around_entities", Unit)
_STORE = Statement("backup/snapshots/store", str)

_LABELS = {kind.subject: "Memory" if kind.texts else label for label, kind in kinds().items() if kind.subject}
"""The other subjects are few, and are all read again in each round."""
_LABELS[Subject.STATEMENT] = "Memory"

_COMMITS_AT_ONCE = 200
_UNITS_AT_ONCE = 200
_FEW_CHANGES = 100
_MOST_ROUNDS = 20
_CLOCK_SLACK = timedelta(seconds=1)


@asynccontextmanager
async def snapshot(database: Database, org: str, progress: Callable[[int], None]) -> AsyncIterator[Spool]:
    """All but the derived kinds, as of the moment when the block is entered."""
    with closing(Spool()) as spool:
        store = await _STORE.one(database)
        catching = _Catching(spool, org, now(), await _latest(database, org))
        for kind, rules in kinds().items():
            if not rules.summed:
                async with aclosing(graph_stream.places(database, org, kind)) as batches:
                    async for batch in batches:
                        catching.keep((await graph_stream.nodes(database, org, batch)).values())
                        progress(len(batch))
        await catching.warm_up(database)
        for _ in range(_MOST_ROUNDS):
            if await catching.up_to(database, now(), await _latest(database, org)) <= _FEW_CHANGES:
                break
        async with graph_stream.stilled(database, org) as (transaction, seq):
            await catching.up_to(transaction, now(), _present(seq))
        if await _STORE.one(database) != store:
            raise Conflict("The store was scrubbed while it was being exported. Export again.")
        yield spool


async def _latest(database: Database, org: str) -> int:
    async with graph_stream.stilled(database, org) as (_, seq):
        return _present(seq)


def _present(seq: int | None) -> int:
    if seq is None:
        raise Conflict("An organization was deleted while it was being exported. Export again.")
    return seq


class _Catching:
    """Brings a spool up to later and later commits."""

    def __init__(self, spool: Spool, org: str, since: datetime, seq: int) -> None:
        self._spool = spool
        self._org = org
        self._since = since
        self._seq = seq

    def keep(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            # These two are pruned without the lock or a word in the feed, so one that was read in part stays so.
            if node.kind and not (node.kind in ("Receipt", "Change") and invariants.unfit(node)):
                self._spool.put(node)

    async def warm_up(self, runner: Runner) -> None:
        """Have Neo4j plan these now, rather than under the lock."""
        await _BY_KEYS.all(runner, org=self._org, keys=[], parts=True)
        await _AROUND_ENTITIES.all(runner, org=self._org, ids=[])

    async def up_to(self, runner: Runner, moment: datetime, last: int) -> int:
        """Read again what changed up to the commit `last`, which was the latest after `moment`. Counts the changes."""
        since, count, vetoed = self._since - _CLOCK_SLACK, 0, False
        for after in range(self._seq, last + 1, _COMMITS_AT_ONCE):
            found = await _CHANGES.all(runner, org=self._org, after=after, last=min(last, after + _COMMITS_AT_ONCE))
            changed: set[Unit] = set()
            for commit in await self._read(runner, found):
                values = commit.properties
                since = min(since, values.get("at", since))
                named = list(zip(*(values.get(name, ()) for name in ("subjects", "actions", "ids")), strict=False))
                changed.update(Unit(_LABELS[subject], key) for subject, _, key in named if subject in _LABELS)
                vetoed |= any(subject == Subject.NOTE and action != Action.CREATED for subject, action, _ in named)
            await self._follow(runner, changed)
            count += len(changed)
        await self._read(runner, await _UNANNOUNCED.all(runner, org=self._org, since=since, vetoed=vetoed))
        organization = self._spool.get(Unit("Organization", self._org))
        if organization and organization.properties.get("pruned", 0) > self._seq:
            raise Conflict("The change feed was pruned before the export could follow it. Raise KITH_FEED__KEEP_HOURS.")
        self._since, self._seq = moment, last
        return count

    async def _follow(self, runner: Runner, changed: set[Unit]) -> None:
        entities = {unit for unit in changed if unit.label == "Entity"}
        also: set[Unit] = set()
        for units in _chunks(changed - entities):
            before = {unit: self._spool.get(unit) for unit in units if unit.label == "Memory"}
            async for node in self._refresh(runner, units, parts=True):
                values, unit = node.properties, node.unit
                if node.kind in ("Merge", "Review"):
                    # Deciding that two entities differ links them.
                    entities.update(targets(node))
                elif node.kind == "Entry" and (values.get("type") == EntryType.INTENT or "Exclusive" in node.labels):
                    # An exclusive intent takes that label from earlier ones on its entities.
                    also |= self._spool.linking(targets(node), ["Exclusive"])
                elif node.kind == "Note" and not (
                    (old := before.get(unit)) and old.properties.get("content") == values.get("content")
                ):
                    # A correction leaves the old words with the conversations that reread them.
                    also |= self._spool.linking([unit], ["Conversation"])
        # Merging, splitting and erasing move, rewrite or delete whatever hangs on an entity, or used to.
        also |= entities | self._spool.linking(entities, ["Record", "Merge", "Review"])
        for units in _chunks(entities):
            also.update(await _AROUND_ENTITIES.all(runner, org=self._org, ids=[unit.key for unit in units]))
        for units in _chunks(also):
            async for _ in self._refresh(runner, units, parts=False):
                pass

    async def _refresh(self, runner: Runner, units: list[Unit], *, parts: bool) -> AsyncIterator[Node]:
        """Replace or remove these, and add the contacts and identifiers that they have brought into being."""
        if parts:
            self._spool.remove(units)
        gone, wanted = set(units), set[Unit]()
        found = await _BY_KEYS.all(runner, org=self._org, keys=list(map(list, units)), parts=parts)
        async for _, node in graph_stream.nodes_found(runner, self._org, found):
            if node.kind:
                self.keep([node])
                gone.discard(node.unit)
                wanted.update(unit for unit in targets(node) if unit.label in ("Contact", "Identifier"))
                yield node
        self._spool.remove(gone)
        if missing := [list(unit) for unit in wanted if unit not in self._spool]:
            await self._read(runner, await _BY_KEYS.all(runner, org=self._org, keys=missing, parts=False))

    async def _read(self, runner: Runner, found: Iterable[tuple[str, int]]) -> list[Node]:
        """Spool these, and return the feed's commits among them."""
        commits = []
        async for _, node in graph_stream.nodes_found(runner, self._org, found):
            self.keep([node])
            if node.kind == "Change":
                commits.append(node)
        return commits


def _chunks(units: Collection[Unit]) -> Iterable[list[Unit]]:
    listed = list(units)
    return (listed[start : start + _UNITS_AT_ONCE] for start in range(0, len(listed), _UNITS_AT_ONCE))
