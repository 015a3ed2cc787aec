"""Writing notes. Each function keeps their passages, sheets and contacts in step."""

from collections.abc import Collection, Iterable, Sequence

from kith.core.changes import Action, Subject, agent_mark, audience_mark
from kith.core.pii.index import indexed
from kith.db import scrub_marks
from kith.db.database import Runner
from kith.db.statements import Command, properties
from kith.db.writer import Transaction
from kith.entities.contact_keys import contact_id
from kith.entities.repository import key_holders
from kith.notebooks.models.conversations import veto_marks
from kith.notebooks.models.notes import Note
from kith.notebooks.repository import contacts
from kith.search.models import Passage
from kith.search.repository import passages

_CREATE = Command("notebooks/notes/create")
_UPDATE = Command("notebooks/notes/update")
_DELETE = Command("notebooks/notes/delete")
_VETO = Command("notebooks/jobs/veto")
_RECOUNT = Command("notebooks/sheets/recount")


async def create(transaction: Transaction, written: Sequence[tuple[Note, Sequence[Passage]]]) -> None:
    if written:
        org, notes = transaction.org, [note for note, _ in written]
        transaction.record(Subject.NOTE, Action.CREATED, (note.id for note in notes))
        await _CREATE.run(transaction, org=org, notes=[_properties(org, note) for note in notes], now=transaction.now)
        await passages.add(transaction, [(note.passage_metadata(org), made) for note, made in written])
        await _recount(transaction, notes)


async def update(transaction: Transaction, notes: Sequence[Note], reworded: Sequence[Passage] | None = None) -> None:
    """Store changed notes. `reworded` gives the new passages of a single note whose words changed."""
    if notes:
        org = transaction.org
        transaction.record(Subject.NOTE, Action.UPDATED, (note.id for note in notes))
        await _UPDATE.run(transaction, org=org, notes=[_properties(org, note) for note in notes], now=transaction.now)
        if reworded is None:
            await passages.refile(transaction, [note.passage_metadata(org) for note in notes])
        else:
            await passages.remove(transaction, [notes[0].id], reworded=True)
            await passages.add(transaction, [(notes[0].passage_metadata(org), reworded)])
            await scrub_marks.mark_due(transaction)
        await _recount(transaction, notes)


async def move(transaction: Transaction, changes: Sequence[tuple[Note, Note]]) -> None:
    """Like `update`, for notes that may have another contact key than they had before."""
    org, moved = transaction.org, [(old, new) for old, new in changes if old.contact_key != new.contact_key]
    if moved:
        await passages.move(transaction, [new.passage_metadata(org) for _, new in moved])
    await update(transaction, [new for _, new in changes])
    if moved:
        await contacts.repoint(transaction, "Memory", [new.id for _, new in moved])
        await _recount(transaction, [note for pair in moved for note in pair])


async def delete(transaction: Transaction, notes: Collection[Note]) -> None:
    """Delete notes for good. What conversations reread of them is held on their edges, and goes with them."""
    if notes:
        ids = [note.id for note in notes]
        await _record_deleted(transaction, notes)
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


async def owners(runner: Runner, org: str, notes: Collection[Note]) -> dict[str, list[str]]:
    """For each note about a person, the entity whose records hold its contact key, if exactly one's do."""
    held = await key_holders.of(runner, org, {note.contact_key for note in notes if note.contact_key})
    ids = {key: [holder.id for holder in holders] for key, holders in held.items() if len(holders) == 1}
    return {note.id: ids[note.contact_key] for note in notes if note.contact_key in ids and not note.set_aside}


async def _record_deleted(transaction: Transaction, notes: Collection[Note]) -> None:
    """A note is marked with its entity rather than a hash of its contact key, which trying numbers would reverse."""
    org = transaction.org
    about = await owners(transaction, org, notes)
    for note in notes:
        marks = [agent_mark(org, note.agent), audience_mark(org, note.audience), *about.get(note.id, ())]
        transaction.record(Subject.NOTE, Action.DELETED, [note.id], marks)
