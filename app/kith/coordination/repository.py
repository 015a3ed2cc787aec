"""Which intents are live, and which of them hold their entities."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from kith.coordination.models import Intent
from kith.core.caller import Caller, Permission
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


async def live(runner: Runner, org: str, entity_id: str, now: datetime, limit: int) -> list[Intent]:
    """The exclusive ones first, then the oldest."""
    return await _LIVE.all(runner, org=org, entity_ids=[entity_id], now=now, limit=limit)


async def around(
    runner: Runner,
    caller: Caller,
    entity_ids: Collection[str],
    now: datetime,
    limit: int,
    apart_from: str | None = None,
    *,
    staff: bool = True,
    nobodys: bool = False,
) -> list[Intent]:
    """Then also those on their employers and their `staff`. `nobodys` leaves out an employer's that is on a person too.

    `apart_from` is an agent whose own are left out.
    """
    related = {
        "employed_at": now,
        "records": caller.may(Permission.RECORDS),
        "staff": staff,
        "nobodys": nobodys or None,
    }
    asked = {"org": caller.org, "entity_ids": list(entity_ids), "now": now, "limit": limit, "apart_from": apart_from}
    return await _LIVE.all(runner, **asked, **related) if entity_ids else []


async def standing(transaction: Transaction, entry_id: str) -> Standing:
    return await _STANDING.one(transaction, org=transaction.org, id=entry_id, now=transaction.now)


async def make_exclusive(transaction: Transaction, entry_id: str) -> None:
    await _MAKE_EXCLUSIVE.run(transaction, org=transaction.org, id=entry_id, now=transaction.now)
