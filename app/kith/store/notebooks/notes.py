"""Writing notes. Each function keeps their passages, sheets and contacts in step."""

from collections.abc import Collection, Iterable, Sequence

from kith.domain.changes import Action, Subject
from kith.domain.indexing import Passage
from kith.domain.notebooks.conversations import veto_marks
from kith.domain.notebooks.notes import Note, contact_id
from kith.domain.pii_index import indexed
from kith.store import feed, passages, scrubs
from kith.store.notebooks import contacts
from kith.store.statements import Command, properties
from kith.store.writer import Transaction

_CREATE = Command("notes/create")
_UPDATE = Command("notes/update")
_DELETE = Command("notes/delete")
_VETO = Command("jobs/veto")
_RECOUNT = Command("sheets/recount")


async def create(transaction: Transaction, written: Sequence[tuple[Note, Sequence[Passage]]]) -> None:
    if written:
        org, notes = transaction.org, [note for note, _ in written]
        transaction.record(Subject.NOTE, Action.CREATED, (note.id for note in notes))
        await _CREATE.run(transaction, org=org, notes=[_properties(org, note) for note in notes], now=transaction.now)
        await passages.add(transaction, [(note.card(org), made) for note, made in written])
        await _recount(transaction, notes)


async def update(transaction: Transaction, notes: Sequence[Note], reworded: Sequence[Passage] | None = None) -> None:
    """Store changed notes. `reworded` gives the new passages of a single note whose words changed."""
    if notes:
        org = transaction.org
        transaction.record(Subject.NOTE, Action.UPDATED, (note.id for note in notes))
        await _UPDATE.run(transaction, org=org, notes=[_properties(org, note) for note in notes])
        if reworded is None:
            await passages.refile(transaction, [note.card(org) for note in notes])
        else:
            await passages.remove(transaction, [notes[0].id])
            await passages.add(transaction, [(notes[0].card(org), reworded)])
            await scrubs.mark_due(transaction)
        await _recount(transaction, notes)


async def move(transaction: Transaction, changes: Sequence[tuple[Note, Note]]) -> None:
    """Like `update`, for notes that may have another contact key than they had before."""
    org, moved = transaction.org, [(old, new) for old, new in changes if old.contact_key != new.contact_key]
    if moved:
        await passages.move(transaction, [new.card(org) for _, new in moved])
    await update(transaction, [new for _, new in changes])
    if moved:
        await contacts.repoint(transaction, "Memory", [new.id for _, new in moved])
        await _recount(transaction, [note for pair in moved for note in pair])


async def delete(transaction: Transaction, notes: Collection[Note]) -> None:
    """Delete notes for good. What conversations reread of them is held on their edges, and goes with them."""
    if notes:
        ids = [note.id for note in notes]
        await feed.record_deleted_notes(transaction, notes)
        await passages.remove(transaction, ids)
        await _DELETE.run(transaction, org=transaction.org, ids=ids)
        await _recount(transaction, notes)
        await contacts.drop_unused(transaction, {note.contact_key for note in notes if note.contact_key})


async def veto(transaction: Transaction, note: Note) -> None:
    """Keep the conversations that are yet to be noticed from noting this again."""
    marks = veto_marks(note)
    await _VETO.run(transaction, org=transaction.org, agent=note.agent, contact_key=note.contact_key, marks=marks)


async def _recount(transaction: Transaction, notes: Iterable[Note]) -> None:
    sheets = {
        note.space: {"agent": note.agent, "contact_id": contact_id(transaction.org, note.contact_key)}
        for note in notes
        if note.contact_key
    }
    if sheets:
        await _RECOUNT.run(transaction, org=transaction.org, sheets=sheets)


def _properties(org: str, note: Note) -> dict[str, object]:
    contact = note.contact_key and contact_id(org, note.contact_key)
    # The last two are null unless the note belongs in their index.
    return indexed(org, "Note", properties(note)) | {
        "org": org,
        "contact_id": contact,
        "remember_always": note.remember_always or None,
        "open_space": note.open_space,
    }
