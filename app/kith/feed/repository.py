"""The change feed, which `Writer` appends to: reading it, and pruning it."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from kith.core.changes import Subject
from kith.core.errors import Unauthenticated
from kith.db.database import Database
from kith.db.statements import Command, Statement
from kith.feed.cursors import KEY_BYTES, cursor_too_old
from kith.feed.models import Position, Recorded


@dataclass(frozen=True, slots=True)
class Head:
    seq: int
    cursor_key: str


_LATEST = Statement("feed/latest", tuple[str, int])
_SETTLE = Statement("feed/settle", Head)
_READ = Statement("feed/read", tuple[list[Recorded], int])
_ERASED_WITH = Statement("feed/erased_with", list[str])
_OLDEST = Statement("feed/oldest", tuple[str, int])
_MARK_PRUNED = Command("feed/mark_pruned")
_PRUNE = Command("feed/prune")

_COMMITS_AT_ONCE = 1000
_GONE = "This key's organization no longer exists."


async def latest(database: Database, orgs: Collection[str]) -> dict[str, int]:
    return dict(await _LATEST.all(database, orgs=list(orgs)))


async def settled(database: Database, org: str) -> Head:
    """Waits for the commit that is under way, if there is one."""
    if head := await _SETTLE.first(database, org=org, new_key=secrets.token_hex(KEY_BYTES)):
        return head
    raise Unauthenticated(_GONE)


async def read(
    database: Database, org: str, start: Position, head: int, subjects: Collection[Subject], limit: int
) -> tuple[list[Recorded], Position]:
    """Some of the changes between `start` and the end of the commit `head`, and where to go on from."""
    last = min(head, start.seq + _COMMITS_AT_ONCE)
    found = await _READ.first(database, org=org, **start._asdict(), last=last, subjects=list(subjects), limit=limit)
    if found is None:
        raise Unauthenticated(_GONE)
    rows, pruned = found
    if pruned >= start.seq:
        raise cursor_too_old()
    return rows, rows[-1].next if len(rows) == limit else Position(last + 1)


async def erased_with(database: Database, org: str, entity_id: str, seq: int) -> list[str]:
    """The ids that were one with an entity that is gone, if it was erased in the commit `seq` or since."""
    await settled(database, org)  # The entity can be gone a moment before its commit's changes can be read.
    return await _ERASED_WITH.first(database, org=org, id=entity_id, seq=seq) or []


async def prune(database: Database, before: datetime) -> None:
    while oldest := await _OLDEST.all(database, before=before, limit=_COMMITS_AT_ONCE):
        for org, seq in oldest:
            await _MARK_PRUNED.run(database, org=org, seq=seq)
            await _PRUNE.run(database, org=org, seq=seq)
