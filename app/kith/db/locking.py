"""Takes an organization's write lock: first of all, or as late as a write allows.

A gateway that made an organization's last commit can guess the next one's number. Numbers only grow, so if the lock
bears the guess out, nobody committed in between, and what was read without the lock is what would have been read under
it. A write that reads first and then only sends commands can so be a single statement, which saves five round trips.
"""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any, NamedTuple

from kith.core.errors import Unauthenticated
from kith.db.database import Conditional, Database, Runner
from kith.db.statements import Command, Statement

LOCK_SECONDS = 300
"""After this long Neo4j rolls a write back, so that a frozen or cut-off gateway does not hold the lock for good."""


class CommitSequence(NamedTuple):
    seq: int
    generations: list[int]
    """The vectors that each new passage must have."""
    language: str


class WriteConflict(Exception):
    """The guess was wrong. At most a number has been used up."""


_LOCK = Statement("db/writes/lock", CommitSequence)
_AT_ONCE = Statement("db/writes/at_once", CommitSequence)


class _Including(NamedTuple):
    """Puts commands before a statement's last line, each with parameters of its own."""

    runner: Runner
    commands: Mapping[Command, Mapping[str, object]]

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        head, _, last = cypher.rpartition("\n")
        parts, every = [], dict(parameters)
        for place, (command, own) in enumerate(self.commands.items()):
            parts.append(command.subquery(own, f"p{place}_"))
            every |= {f"p{place}_{name}": value for name, value in own.items()}
        return await self.runner.run("\n".join([head, *parts, last]), every)


class Locking:
    """The runner for one try at a commit. A transaction that it opens is left on `stack`."""

    def __init__(self, database: Database, org: str, stack: AsyncExitStack, guess: CommitSequence | None) -> None:
        self._database = database
        self._org = org
        self._stack = stack
        self._turn = guess
        self._open: Runner | None = None
        self._deferred: dict[Command, Mapping[str, object]] = {}
        self.guessing = guess is not None
        """Whether only reads have been sent so far, and without the lock."""

    async def begin(self) -> CommitSequence:
        return self._turn or await self._lock()

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        if self.guessing and (self._deferred or not reads):
            await self._lock()
        # Not sent as a read, which a cluster could give to a member that lags.
        return await (self._open or self._database).run(cypher, parameters)

    def defer(self, command: Command, parameters: Mapping[str, object]) -> bool:
        """Keep a command for the end, if one statement can still be the whole write."""
        if not self.guessing or command in self._deferred:
            return False
        self._deferred[command] = parameters
        return True

    async def end(self) -> CommitSequence:
        """Send what was deferred. The write is durable once `stack` has closed."""
        assert self._turn
        if not self.guessing:
            return self._turn
        self.guessing = False
        runner = _Including(Conditional(self._database, LOCK_SECONDS), self._deferred)
        if turn := await _AT_ONCE.first(runner, org=self._org, guess=list(self._turn)):
            return turn
        raise WriteConflict

    async def _lock(self) -> CommitSequence:
        self.guessing = False
        self._open = await self._stack.enter_async_context(self._database.transaction(LOCK_SECONDS))
        turn = await _LOCK.first(self._open, org=self._org)
        if turn is None:
            raise Unauthenticated("This key's organization no longer exists.")
        if self._turn not in (None, turn):
            raise WriteConflict
        self._turn = turn
        for command, parameters in self._deferred.items():
            await command.run(self._open, **parameters)
        return turn
