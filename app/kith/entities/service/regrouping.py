"""Lets every feature follow a change in which records make up which entity."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from kith.core.registry import features
from kith.db.writer import Transaction
from kith.entities.models import Merge
from kith.entities.unmerge import Split


@dataclass(slots=True)
class Regrouping:
    merges: Sequence[Merge] = ()
    split: Split | None = None
    """An undo, or a record's move."""
    keys: Collection[str] = ()
    """The contact keys that may lose a holder, or be left to one."""
    gained: Collection[str] = ()
    """Those that can only get more holders."""
    rekeyed: Collection[str] = ()
    """The ids of the records that may hold other keys afterwards, or none."""
    described: Collection[str] = ()
    """The ids of the entities whose source records are added, changed or deleted."""
    moved: int = 0
    """How many entries went to another entity."""


@asynccontextmanager
async def regrouping(transaction: Transaction, change: Regrouping) -> AsyncIterator[Regrouping]:
    """For the block that makes the change. A feature's part is a context manager too, with the same arguments."""
    async with AsyncExitStack() as stack:
        for feature in features().values():
            if callable(feature.regrouping):
                await stack.enter_async_context(feature.regrouping(transaction, change))
        yield change
