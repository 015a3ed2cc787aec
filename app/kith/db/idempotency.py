"""Makes a write that is sent twice with one idempotency key happen once.

Its idempotency record keeps the outcome for the retry: an id as it is, and a dataclass or a number as JSON.
"""

import json
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from kith.core.caller import Caller
from kith.core.ids import token
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction, Writer

T = TypeVar("T")
R = TypeVar("R")
Outcome = TypeVar("Outcome")

KEPT_FOR = timedelta(hours=24)

_FIND = Statement("db/idempotency/find", tuple[str, str])
_KEEP = Command("db/idempotency/keep")
_DROP = Command("db/idempotency/drop")


def idempotency_id(caller: Caller, *request: object) -> str | None:
    """The same for the same request with the same key. The same key on another request is simply another write."""
    if caller.request_key is None:
        return None
    parts = (part.model_dump_json(exclude_unset=True) if isinstance(part, BaseModel) else str(part) for part in request)
    return token(caller.org, caller.key_id, caller.request_key, caller.author(), *parts)


async def repeated(transaction: Transaction, request_id: str | None) -> bool:
    """Whether this was done before, for a write with no outcome to keep. If not, it counts as done once it commits."""
    if request_id is None:
        return False
    if await _find(transaction, [request_id]):
        return True
    await _keep(transaction, {request_id: ""})
    return False


async def once(
    transaction: Transaction,
    request_id: str | None,
    work: Callable[[Transaction], Awaitable[Outcome]],
    kind: type[Outcome],
) -> Outcome:
    """Do the work, unless it was done before, and return the outcome of the first time."""
    if request_id is None:
        return await work(transaction)
    if earlier := await _find(transaction, [request_id]):
        return _read(kind, earlier[request_id])
    outcome = await work(transaction)
    await _keep(transaction, {request_id: outcome})
    return outcome


async def write_once(
    writer: Writer,
    caller: Caller,
    work: Callable[[Transaction], Awaitable[Outcome]],
    kind: type[Outcome],
    *request: object,
    vital: bool = False,
) -> Outcome:
    """`once`, as a whole write."""
    request_id = idempotency_id(caller, *request)
    return await writer.write(caller.org, lambda transaction: once(transaction, request_id, work, kind), vital=vital)


async def once_each(
    transaction: Transaction,
    rows: Sequence[tuple[str | None, T]],
    work: Callable[[Transaction, Sequence[T]], Awaitable[Sequence[R]]],
    kind: type[Outcome],
    outcome_of: Callable[[R], Outcome],
) -> list[R | Outcome]:
    """Each row's result, or its outcome if an earlier commit wrote it. A retry may share its first try's commit."""
    found = await _find(transaction, {request_id for request_id, _ in rows if request_id})
    slots: list[str | int] = [request_id or index for index, (request_id, _) in enumerate(rows)]
    fresh = {slot: row for slot, (_, row) in zip(slots, rows, strict=True) if slot not in found}
    results = dict(zip(fresh, await work(transaction, list(fresh.values())) if fresh else (), strict=True))
    await _keep(transaction, {slot: outcome_of(result) for slot, result in results.items() if isinstance(slot, str)})
    return [results[slot] if slot in results else _read(kind, found[str(slot)]) for slot in slots]


async def drop_expired(runner: Runner) -> None:
    """An idempotency record has no edges and never changes, so old ones can go without any organization's lock."""
    await _DROP.run(runner, before=now() - KEPT_FOR)


async def _find(transaction: Transaction, ids: Collection[str]) -> dict[str, str]:
    return dict(await _FIND.all(transaction, org=transaction.org, ids=list(ids))) if ids else {}


async def _keep(transaction: Transaction, outcomes: Mapping[str, object]) -> None:
    if texts := {
        request_id: each if isinstance(each, str) else to_json(each).decode() for request_id, each in outcomes.items()
    }:
        await transaction.defer(_KEEP, org=transaction.org, outcomes=texts, now=transaction.now.isoformat())


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _read(kind: type[Outcome], text: str) -> Outcome:
    value: object = text
    if is_dataclass(kind) and not text.startswith("{"):
        # Stores and exports of the first release have the leading fields alone, as a list or with spaces between.
        values = json.loads(text) if text.startswith("[") else text.split()
        value = {field.name: each for field, each in zip(fields(kind), values, strict=False)}
    elif kind is not str:
        value = json.loads(text)
    outcome: Outcome = _adapter(kind).validate_python(value)
    return outcome
