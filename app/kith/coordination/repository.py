"""Which intents are live, and which of them hold their entities."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from kith.coordination.models import Intent
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction


class Standing(NamedTuple):
    exclusive: bool
    blocked: bool
    """Whether another agent holds one of its entities."""


_LIVE = Statement("coordination/intents/live", Intent)
_STANDING = Statement("coordination/intents/standing", Standing)
_MAKE_EXCLUSIVE = Command("coordination/intents/make_exclusive")


async def live(
    runner: Runner, org: str, entity_ids: Collection[str], now: datetime, limit: int, apart_from: str | None = None
) -> list[Intent]:
    """The exclusive ones first, then the oldest. `apart_from` is an agent whose own are left out."""
    if not entity_ids:
        return []
    return await _LIVE.all(runner, org=org, entity_ids=list(entity_ids), now=now, limit=limit, apart_from=apart_from)


async def standing(transaction: Transaction, entry_id: str) -> Standing:
    return await _STANDING.one(transaction, org=transaction.org, id=entry_id, now=transaction.now)


async def make_exclusive(transaction: Transaction, entry_id: str) -> None:
    await _MAKE_EXCLUSIVE.run(transaction, org=transaction.org, id=entry_id, now=transaction.now)
