"""Makes a write that is sent twice with one idempotency key happen once."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from pydantic import BaseModel

from kith.core.caller import Caller
from kith.core.ids import token
from kith.db import idempotency
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction, Writer

T = TypeVar("T")

KEPT_FOR = timedelta(hours=24)


def idempotency_id(caller: Caller, *request: object) -> str | None:
    """The same for the same request with the same key. The same key on another request is simply another write."""
    if caller.request_key is None:
        return None
    parts = (part.model_dump_json(exclude_unset=True) if isinstance(part, BaseModel) else str(part) for part in request)
    return token(caller.org, caller.key_id, caller.request_key, caller.author(), *parts)


async def repeated(transaction: Transaction, receipt: str | None) -> bool:
    """Whether this was done before, for a write with no outcome to keep. If not, it counts as done once it commits."""
    if receipt is None:
        return False
    if await idempotency.find(transaction, [receipt]):
        return True
    await idempotency.keep(transaction, {receipt: ""})
    return False


async def once(transaction: Transaction, receipt: str | None, act: Callable[[], Awaitable[str]]) -> str:
    """Act, unless this was done before, and return the outcome of the first time: an id, or counts as JSON."""

    async def act_on(_: Sequence[None]) -> list[str]:
        return [await act()]

    return (await once_each(transaction, [(receipt, None)], act_on))[0]


async def write_once(
    writer: Writer, caller: Caller, work: Callable[[Transaction], Awaitable[str]], *request: object, vital: bool = False
) -> str:
    """`once`, as a whole write."""
    receipt = idempotency_id(caller, *request)
    return await writer.write(
        caller.org, lambda transaction: once(transaction, receipt, partial(work, transaction)), vital=vital
    )


async def once_each(
    transaction: Transaction,
    rows: Sequence[tuple[str | None, T]],
    act: Callable[[Sequence[T]], Awaitable[Sequence[str]]],
) -> list[str]:
    """Like `once`, for rows that are written together. A retry may share a commit with its first try."""
    earlier = await idempotency.find(transaction, {receipt for receipt, _ in rows if receipt})
    slots: list[str | int] = [receipt or index for index, (receipt, _) in enumerate(rows)]
    fresh = {slot: row for slot, (_, row) in zip(slots, rows, strict=True) if slot not in earlier}
    outcomes = dict(zip(fresh, await act(list(fresh.values())) if fresh else (), strict=True))
    await idempotency.keep(transaction, {slot: outcome for slot, outcome in outcomes.items() if isinstance(slot, str)})
    return [outcomes[slot] if slot in outcomes else earlier[str(slot)] for slot in slots]


_FIND = Statement("db/idempotency/find", tuple[str, str])
_KEEP = Command("db/idempotency/keep")
_DROP = Command("db/idempotency/drop")


async def find(transaction: Transaction, ids: Collection[str]) -> dict[str, str]:
    return dict(await _FIND.all(transaction, org=transaction.org, ids=list(ids))) if ids else {}


async def keep(transaction: Transaction, outcomes: Mapping[str, str]) -> None:
    if outcomes:
        await transaction.defer(_KEEP, org=transaction.org, outcomes=outcomes, now=transaction.now.isoformat())


async def drop(runner: Runner, before: datetime) -> None:
    """A receipt has no edges and never changes, so old ones can go without any organization's lock."""
    await _DROP.run(runner, before=before)
