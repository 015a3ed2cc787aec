"""Receipts for writes that came with an idempotency key. They hold ids and counts, never words."""

from collections.abc import Collection, Mapping
from datetime import datetime

from kith.store.database import Runner
from kith.store.statements import Command, Statement
from kith.store.writer import Transaction

_FIND = Statement("receipts/find", tuple[str, str])
_KEEP = Command("receipts/keep")
_DROP = Command("receipts/drop")


async def find(transaction: Transaction, ids: Collection[str]) -> dict[str, str]:
    return dict(await _FIND.all(transaction, org=transaction.org, ids=list(ids))) if ids else {}


async def keep(transaction: Transaction, outcomes: Mapping[str, str]) -> None:
    if outcomes:
        await transaction.defer(_KEEP, org=transaction.org, outcomes=outcomes, now=transaction.now.isoformat())


async def drop(runner: Runner, before: datetime) -> None:
    """A receipt has no edges and never changes, so old ones can go without any organization's lock."""
    await _DROP.run(runner, before=before)
