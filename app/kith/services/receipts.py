"""Makes a write that is sent twice with one idempotency key happen once."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar

from pydantic import BaseModel

from kith.domain.callers import Caller
from kith.domain.ids import token
from kith.store import receipts
from kith.store.writer import Transaction, Writer

T = TypeVar("T")

KEPT_FOR = timedelta(hours=24)


def receipt_id(caller: Caller, *request: object) -> str | None:
    """The same for the same request with the same key. The same key on another request is simply another write."""
    if caller.request_key is None:
        return None
    parts = (part.model_dump_json(exclude_unset=True) if isinstance(part, BaseModel) else str(part) for part in request)
    return token(caller.org, caller.key_id, caller.request_key, caller.author(), *parts)


async def repeated(transaction: Transaction, receipt: str | None) -> bool:
    """Whether this was done before, for a write with no outcome to keep. If not, it counts as done once it commits."""
    if receipt is None:
        return False
    if await receipts.find(transaction, [receipt]):
        return True
    await receipts.keep(transaction, {receipt: ""})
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
    receipt = receipt_id(caller, *request)
    return await writer.write(
        caller.org, lambda transaction: once(transaction, receipt, partial(work, transaction)), vital=vital
    )


async def once_each(
    transaction: Transaction,
    rows: Sequence[tuple[str | None, T]],
    act: Callable[[Sequence[T]], Awaitable[Sequence[str]]],
) -> list[str]:
    """Like `once`, for rows that are written together. A retry may share a commit with its first try."""
    earlier = await receipts.find(transaction, {receipt for receipt, _ in rows if receipt})
    slots: list[str | int] = [receipt or index for index, (receipt, _) in enumerate(rows)]
    fresh = {slot: row for slot, (_, row) in zip(slots, rows, strict=True) if slot not in earlier}
    outcomes = dict(zip(fresh, await act(list(fresh.values())) if fresh else (), strict=True))
    await receipts.keep(transaction, {slot: outcome for slot, outcome in outcomes.items() if isinstance(slot, str)})
    return [outcomes[slot] if slot in outcomes else earlier[str(slot)] for slot in slots]
