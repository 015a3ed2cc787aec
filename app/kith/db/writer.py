"""The one way to write.

Neo4j is read-committed and has no snapshots, so one rule carries all of Kith's concurrency: a write transaction first
increments its organization's `seq`, and only then reads. That lock holds across gateways. It serialises upserts,
merges and bounds, and numbers the change feed in the order of commits. `locking.py` has the one shortcut.

A commit costs far more than a row, so the writes that arrive while one is under way share the next.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

from neo4j.vector import Vector

from kith.core.changes import Action, Subject
from kith.core.text.words import ENGLISH
from kith.core.time import now
from kith.db.batching import Batches
from kith.db.database import Database, Interrupted, Runner, TooHeavy
from kith.db.locking import CommitSequence, Locking, WriteConflict
from kith.db.statements import Command
from kith.monitoring.metrics import COMMITS, WRITES
from kith.monitoring.requests import timed

T = TypeVar("T")
R = TypeVar("R")

ROWS_PER_COMMIT = 1000
"""Writes stop joining a commit at this many rows, which bounds how long the lock is held."""
BYTES_PER_COMMIT = 8 * 1024 * 1024
"""Writes that together send more than this are committed apart, as Neo4j keeps a transaction on its heap."""

_APPEND_CHANGE = Command("db/writes/append_change")


class Transaction:
    """A transaction during which nobody else commits in its organization."""

    def __init__(self, runner: Runner, org: str, generations: Sequence[int] = (), allowance: int | None = None) -> None:
        self.org = org
        self.generations = generations
        """The vectors that each new passage must have."""
        self.language = ENGLISH
        """What new passages are stemmed in. The writer sets it from the lock, so that it is never out of date."""
        self.now = now()
        """Taken after the last commit, so that times follow the order of commits."""
        self._runner = runner
        self._allowance = allowance
        self._changes: dict[tuple[Subject, Action, str], dict[str, None]] = {}

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        if not reads:
            self._weigh(parameters)
        return await self._runner.run(cypher, parameters, reads=reads)

    async def defer(self, command: Command, /, **parameters: object) -> None:
        """Run a command no later than the next statement or the commit."""
        if isinstance(self._runner, Locking) and self._runner.defer(command, parameters):
            self._weigh(parameters)
        else:
            await command.run(self, **parameters)

    def _weigh(self, parameters: Mapping[str, object]) -> None:
        if self._allowance is not None:
            self._allowance -= _weight(list(parameters.values()))
            if self._allowance < 0:
                raise TooHeavy("These writes are too large to share a commit.")

    def record(self, subject: Subject, action: Action, ids: Iterable[str], marks: Iterable[str] = ()) -> None:
        """Put these in the change feed, with this commit. `marks` are opaque tokens, as `Recorded` describes."""
        given = dict.fromkeys(marks)
        for changed in ids:
            if action is not Action.UPDATED or (subject, Action.CREATED, changed) not in self._changes:
                self._changes.setdefault((subject, action, changed), {}).update(given)

    async def _append_change(self, seq: int) -> None:
        if self._changes:
            subjects, actions, ids = zip(*self._changes, strict=True)
            marks = [" ".join(each) for each in self._changes.values()]
            await self.defer(
                _APPEND_CHANGE,
                org=self.org,
                seq=seq,
                at=self.now.isoformat(),
                subjects=subjects,
                actions=actions,
                ids=ids,
                marks=marks,
            )


def _weight(value: object) -> int:
    """Roughly the bytes that a parameter takes."""
    if isinstance(value, str):
        return len(value) if value.isascii() else 3 * len(value)
    if isinstance(value, dict):
        return sum(map(_weight, value.values()))
    if isinstance(value, list | tuple):
        return sum(map(_weight, value))
    return 4 * len(value) if isinstance(value, Vector) else 8


@dataclass(frozen=True, slots=True)
class _Write:
    apply: Callable[[Transaction, Sequence[Any]], Awaitable[Sequence[Any]]]
    rows: Sequence[Any]
    optimistic: bool


class Writer:
    """Runs writes under their organization's lock.

    The function given may be run again after a rollback, so it must change nothing but the transaction. Slow work,
    such as embedding, belongs before the call.
    """

    def __init__(self, database: Database, more_coming: Callable[[str], bool] = lambda _org: False) -> None:
        self._database = database
        self._commits = Batches(self._commit, ROWS_PER_COMMIT, lambda write: len(write.rows), more_coming)
        self._latest: dict[str, CommitSequence] = {}
        self._contested: set[str] = set()
        """The organizations in which somebody else committed between this writer's last two commits."""
        self._listeners: list[Callable[[str, int], None]] = []

    def on_commit(self, listener: Callable[[str, int], None]) -> None:
        """Call `listener` with the organization and the number of each commit, once it can be read."""
        self._listeners.append(listener)

    async def write(self, org: str, work: Callable[[Transaction], Awaitable[R]], *, vital: bool = False) -> R:
        """Run `work`, and return its result once that is durable. If it raises, it has changed nothing.

        A `vital` write, which forgets something or shuts somebody out, may use the last of a nearly full disk.
        """

        async def apply(transaction: Transaction, _: Sequence[None]) -> list[R]:
            return [await work(transaction)]

        return (await self.write_rows(org, apply, [None], vital=vital))[0]

    async def write_rows(
        self,
        org: str,
        apply: Callable[[Transaction, Sequence[T]], Awaitable[Sequence[R]]],
        rows: Sequence[T],
        *,
        vital: bool = False,
        optimistic: bool = False,
    ) -> Sequence[R]:
        """Like `write`, for a function that gives one result for each row.

        Concurrent calls with the same function are joined into one, so that they share statements too. An
        `optimistic` one may be run before the lock is taken, and again under it if somebody else committed meanwhile.
        """
        if not rows:
            return []
        self._database.check_room(vital)
        with timed(WRITES):
            return await self._commits.add(org, _Write(apply, rows, optimistic))

    async def close(self) -> None:
        """Finish the writes that were accepted."""
        await self._commits.finish()

    async def _commit(self, org: str, group: list[_Write]) -> list[Sequence[Any]]:
        latest = self._latest.pop(org, None)
        guess = latest and latest._replace(seq=latest.seq + 1)
        outcome = None
        with timed(COMMITS):
            try:
                if guess and org not in self._contested and all(write.optimistic for write in group):
                    with suppress(WriteConflict):
                        outcome = await self._try(org, group, guess)
                turn, results = outcome or await self._try(org, group, None)
            except Interrupted:
                await self._database.hold()
                turn, results = await self._try(org, group, None)
        self._latest[org] = turn
        if guess and guess.seq != turn.seq:
            self._contested.add(org)
        else:
            self._contested.discard(org)
        for listener in self._listeners:
            listener(org, turn.seq)
        remaining = iter(results)
        return [[next(remaining) for _ in write.rows] for write in group]

    async def _try(
        self, org: str, group: list[_Write], guess: CommitSequence | None
    ) -> tuple[CommitSequence, list[Any]]:
        results: list[Any] = []
        async with AsyncExitStack() as stack:
            locking = Locking(self._database, org, stack, guess)
            turn = await locking.begin()
            transaction = Transaction(locking, org, turn.generations, BYTES_PER_COMMIT if len(group) > 1 else None)
            transaction.language = turn.language
            try:
                for apply, writes in groupby(group, key=lambda write: write.apply):
                    results += await apply(transaction, [row for write in writes for row in write.rows])
            except Exception as error:
                if locking.guessing:  # It may have been refused for something that it read in mid-commit.
                    raise WriteConflict from error
                raise
            await transaction._append_change(turn.seq)
            return await locking.end(), results
