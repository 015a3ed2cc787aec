"""Writes exported organizations into the store, unseen until one last commit shows them all."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from secrets import token_hex

from neo4j.exceptions import ClientError, ConstraintError, DatabaseError

from kith.auth.repository.unfinished import Lease, TakenOver
from kith.core.errors import Conflict, Invalid
from kith.core.graph import Node
from kith.core.organization import Organization
from kith.core.registry import kinds
from kith.db import graph_stream
from kith.db.database import Database, Runner
from kith.db.graph_stream import Guard
from kith.db.statements import Command, Statement

_COUNT_PASSAGES = Command("backup/restore/count_passages")
_NOTED_CONTACTS = Statement("backup/restore/noted_contacts", tuple[str, dict[str, str]])
_RECOUNT = Command("notebooks/sheets/recount")

_WAYS_IN = ("Organization", "Sequence", "Key")


class Restoring:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._holder = Lease(database)
        self._started: list[str] = []
        self._withheld: list[Node] = []

    async def add(
        self, org: str, name: str, nodes: Iterable[Node], then: Callable[[Organization, Guard], Awaitable[None]]
    ) -> None:
        """Store one organization, after deleting what an earlier try left of it."""
        async with self._database.transaction() as transaction:
            await self._holder.take(transaction, org, name)
        self._started.append(org)
        await self._holder.empty(org)
        with _refusals():
            await graph_stream.write(self._database, self._hiding(nodes), partial(self._guard, org))
            await self._derive(org)
        own = next(node for node in reversed(self._withheld) if node.kind == "Organization")
        if "session_secret" not in own.properties:  # Exports of the first release have none.
            self._withheld.remove(own)
            self._withheld.append(own := replace(own, properties={**own.properties, "session_secret": token_hex(16)}))
        await then(own.read(), partial(self._guard, org))

    async def show(self) -> None:
        if sorted(node.properties["org"] for node in self._withheld if node.kind == "Sequence") != sorted(
            self._started
        ):
            raise Invalid("The export is damaged: an organization does not have exactly one Sequence.")
        with _refusals():
            async with self._database.transaction() as transaction:
                for org in self._started:
                    await self._holder.release(transaction, org)
                await graph_stream.create(transaction, self._withheld)

    async def abandon(self) -> None:
        """Delete what was stored. Anything that another process has taken over, or that is shown, stays."""
        for org in self._started:
            with suppress(TakenOver):
                await self._holder.discard(org)

    async def _guard(self, org: str, transaction: Runner) -> None:
        self._database.check_room(False)
        await self._holder.hold(org, transaction)

    async def _hiding(self, nodes: Iterable[Node]) -> AsyncIterator[Node]:
        for node in nodes:
            if node.kind in _WAYS_IN:
                self._withheld.append(node)
            else:
                yield node

    async def _derive(self, org: str) -> None:
        for kind in (*(label for label, rules in kinds().items() if rules.texts), "Contact"):
            async with aclosing(graph_stream.places(self._database, org, kind)) as batches:
                async for batch in batches:
                    async with self._database.transaction() as transaction:
                        await self._guard(org, transaction)
                        if kind != "Contact":
                            await _COUNT_PASSAGES.run(transaction, org=org, places=batch)
                        else:
                            sheets = dict(await _NOTED_CONTACTS.all(transaction, places=batch))
                            await _RECOUNT.run(transaction, org=org, sheets=sheets)


@contextmanager
def _refusals() -> Iterator[None]:
    """Neo4j's own messages quote the values."""
    try:
        yield
    except ConstraintError as error:
        raise Conflict("The export has an id, a key or a name twice, or one that is in this store already.") from error
    except (ClientError, DatabaseError) as error:
        raise Invalid(f"Neo4j would not store a value from the export ({error.code}).") from error
