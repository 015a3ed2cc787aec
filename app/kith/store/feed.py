"""The change feed, which `Writer` appends to: reading it, pruning it, and marking deletions for delivery."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.domain.changes import Action, Position, Recorded, Subject, agent_mark, audience_mark
from kith.domain.errors import Unauthenticated
from kith.domain.feed_cursors import KEY_BYTES, cursor_too_old
from kith.domain.notebooks.notes import Note
from kith.store.database import Database, Runner
from kith.store.notebooks import contacts
from kith.store.statements import Command, Statement
from kith.store.writer import Transaction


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
_AUTHORS = Statement("feed/authors", tuple[str, str])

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


async def owners(runner: Runner, org: str, notes: Collection[Note]) -> dict[str, list[str]]:
    """For each note about a person, the entity whose records hold its contact key, if exactly one's do."""
    held = await contacts.holders(runner, org, {note.contact_key for note in notes if note.contact_key})
    ids = {key: [holder.id for holder in holders] for key, holders in held.items() if len(holders) == 1}
    return {note.id: ids[note.contact_key] for note in notes if note.contact_key in ids and not note.set_aside}


async def record_deleted_notes(transaction: Transaction, notes: Collection[Note]) -> None:
    """A note is marked with its entity rather than a hash of its contact key, which trying numbers would reverse."""
    org = transaction.org
    about = await owners(transaction, org, notes)
    for note in notes:
        marks = [agent_mark(org, note.agent), audience_mark(org, note.audience), *about.get(note.id, ())]
        transaction.record(Subject.NOTE, Action.DELETED, [note.id], marks)


async def record_erasure(
    transaction: Transaction,
    entity_ids: Sequence[str],
    own_entries: Sequence[str],
    shared_entries: Sequence[str],
    others: Collection[str],
) -> None:
    """`entity_ids` are the erased entity's own, and those that it absorbed. `others` had links from its entries."""
    for entry_id, author in await _AUTHORS.all(transaction, org=transaction.org, ids=own_entries):
        marks = [agent_mark(transaction.org, author), *entity_ids, *others]
        transaction.record(Subject.ENTRY, Action.DELETED, [entry_id], marks)
    transaction.record(Subject.ENTRY, Action.UPDATED, shared_entries, entity_ids)
    transaction.record(Subject.ENTITY, Action.DELETED, entity_ids, entity_ids)
