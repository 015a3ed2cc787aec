"""Organizations that are being imported or deleted, which takes many transactions.

Meanwhile there is no Organization, Key or Sequence, so no caller reaches the other nodes. An `Unfinished` mark stands
in their place, so that what a crash leaves can be found and deleted. Whoever took the mark last holds it, and each
transaction checks that first, so two processes never work on one organization.
"""

import secrets
from contextlib import aclosing
from datetime import datetime

from kith.core.errors import Conflict
from kith.core.registry import kinds
from kith.core.time import now
from kith.db import graph_stream, scrub_marks
from kith.db.database import Database, Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction

_TAKE = Statement("auth/unfinished/take", bool)
_HOLD = Statement("auth/unfinished/hold", bool)
_RELEASE = Statement("auth/unfinished/release", bool)
_LIST = Statement("auth/unfinished/list", tuple[str, str])
_DELETE_NODES = Command("auth/unfinished/delete_nodes")


class TakenOver(Conflict):
    """Another process is now importing or deleting the organization."""


class Lease:
    """One run of an import or a deletion."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._id = secrets.token_hex(12)

    async def take(self, transaction: Runner, org: str, name: str) -> None:
        if await _TAKE.one(transaction, org=org, name=name, holder=self._id, now=now()):
            raise Conflict(f"The organization `{name}` ({org}) is in this store already. `kith org delete` removes it.")

    async def hold(self, org: str, transaction: Runner) -> None:
        await self._as_holder(_HOLD, transaction, org)

    async def release(self, transaction: Runner, org: str) -> None:
        await self._as_holder(_RELEASE, transaction, org)

    async def empty(self, org: str) -> None:
        """Delete the organization's nodes. Each kind goes before those that it is reached through."""
        for kind in reversed(list(kinds())):
            async with aclosing(graph_stream.places(self._database, org, kind)) as batches:
                async for batch in batches:
                    async with self._database.transaction() as transaction:
                        await self.hold(org, transaction)
                        await _DELETE_NODES.run(transaction, org=org, places=batch)
                        await scrub_marks.mark_due(Transaction(transaction, org))  # `discard` may never get to its end.

    async def discard(self, org: str) -> None:
        """Delete all that is left of the organization, and then its mark."""
        await self.empty(org)
        async with self._database.transaction() as transaction:
            await self.release(transaction, org)
            await scrub_marks.mark_due(Transaction(transaction, org))

    async def _as_holder(self, statement: Statement[bool], transaction: Runner, org: str) -> None:
        if not await statement.first(transaction, org=org, holder=self._id, now=now()):
            raise TakenOver(f"Another process took over the import or deletion of {org}.")


async def marked(runner: Runner, *, name: str | None = None, idle_since: datetime | None = None) -> dict[str, str]:
    """The names of unfinished organizations, by id."""
    return dict(await _LIST.all(runner, name=name, before=idle_since))
