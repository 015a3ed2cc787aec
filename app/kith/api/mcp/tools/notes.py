"""Notes, and the sheets that gather them by person."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypeVar

from pydantic import Field

from kith.api.operations import ById, Paging, operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Paged, Response
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.inputs import Input
from kith.core.pagination import Slice
from kith.notebooks.models import notes
from kith.notebooks.models.notes import (
    AddNoteInput,
    ContactInput,
    CorrectNoteInput,
    NoteFilter,
    NoteScope,
    RecallNotesInput,
    SheetsInput,
)

NOTE_ID = ArgumentAliases({"note_id": "id"})

N = TypeVar("N", bound="Note")


class _Batch(Input):
    inputs: list[AddNoteInput] = Field(description="At most 500, unless the server allows more.")


class Note(Response):
    """Something that one agent noticed."""

    id: str
    agent: str
    scope: NoteScope
    content: str
    contact_key: str | None
    session_key: str | None
    # No note has an attribute by this alias, so the link is hidden unless `shown` has checked it.
    conversation_id: str | None = Field(
        None, validation_alias="readable_conversation_id", description="Where it was learned, if you may read that."
    )
    line_id: str | None
    line_text: str | None = Field(description="The line's words when it produced this note.")
    line_ids: list[str] = Field(description="Every line that it answers.")
    remember_always: bool
    hearsay: bool = Field(description="Whether it came from a caller's words, and nobody has confirmed it.")
    redactions: int
    created_at: datetime
    learned_at: datetime
    expires_at: datetime | None


class NoteHit(Note):
    score: float = 0


class OneNote(Response):
    note: Note | None


class Notes(Response):
    notes: list[Note]


class NotePage(Paged):
    notes: list[Note] = Field([], description="Newest first.")


class NoteHits(Response):
    notes: list[NoteHit] = Field(description="Best first.")


class Sheet(Response):
    """What one agent has noted about one person, as far as you may read it."""

    contact_key: str
    label: str | None = Field(None, description="Their name in the records. Null without the `records` permission.")
    entity_id: str | None = None
    note_count: int
    redactions: int
    last_learned_at: datetime


class SheetPage(Paged):
    sheets: list[Sheet] = Field([], description="Latest note first.")


class OneSheet(NotePage):
    sheet: Sheet | None = None


async def shown(services: Services, caller: Caller, form: type[N], *found: notes.Note) -> list[N]:
    """A business note is open to all, but its link to a conversation only to that conversation's readers."""
    ids = {note.conversation_id for note in found if note.conversation_id}
    readable = await services.notebooks.transcripts.by_ids(caller, ids) if ids else {}
    return [form.of(n, conversation_id=n.conversation_id if n.conversation_id in readable else None) for n in found]


async def _one(services: Services, caller: Caller, note: notes.Note) -> Note:
    return (await shown(services, caller, Note, note))[0]


async def _sheets(services: Services, caller: Caller, found: Sequence[notes.Sheet]) -> list[Sheet]:
    holders = await services.notebooks.sheets.holders(caller, [sheet.contact_key for sheet in found])
    named = {key: {"label": holder.label, "entity_id": holder.id} for key, holder in holders.items()}
    return [Sheet.of(sheet, **named.get(sheet.contact_key, {})) for sheet in found]


@operation(
    Permission.WRITE,
    "Write a note in your own notebook: about the business, about one person, or for this session only. Unlike an "
    "entry, it is not shared with other agents. It is refused with CONFLICT while your memory is off.",
)
async def add_note(services: Services, caller: Caller, given: AddNoteInput) -> Note:
    return await _one(services, caller, await services.notebooks.notes.add(caller, given))


@operation(Permission.WRITE, "Write several notes, all or nothing.", ArgumentAliases({"notes": "inputs"}))
async def add_notes(services: Services, caller: Caller, batch: _Batch) -> Notes:
    added = await services.notebooks.notes.add_many(caller, batch.inputs)
    return Notes(notes=await shown(services, caller, Note, *added))


@operation(
    Permission.READ,
    "Find the notes in one scope of your notebook that are closest to a question. It never looks beyond the given "
    "person or session, and is empty while your memory is off or for a withheld or shared number.",
)
async def recall_notes(services: Services, caller: Caller, asked: RecallNotesInput) -> NoteHits:
    hits = await services.notebooks.reading.recall(caller, asked)
    found = await shown(services, caller, NoteHit, *(hit.note for hit in hits))
    for note, hit in zip(found, hits, strict=True):
        note.score = hit.score
    return NoteHits(notes=found)


@operation(Permission.READ, "List notes, newest first, by agent, scope, person, session or line.")
async def list_notes(services: Services, caller: Caller, wanted: NoteFilter, paging: Paging) -> NotePage:
    page = await services.notebooks.reading.page(caller, wanted, paging.window(services))
    return NotePage.of(page, notes=await shown(services, caller, Note, *page.nodes))


@operation(Permission.READ, "Read one note. It is null if there is none that you may read.", NOTE_ID)
async def get_note(services: Services, caller: Caller, named: ById) -> OneNote:
    note = await services.notebooks.reading.get(caller, named.id)
    return OneNote(note=await _one(services, caller, note) if note else None)


@operation(
    Permission.MANAGE,
    "Replace the words of a business or person note, or mark a business note to be remembered always. The old words "
    "are not kept. Working notes cannot be corrected.",
    NOTE_ID,
    destroys=True,
)
async def correct_note(services: Services, caller: Caller, wanted: CorrectNoteInput) -> Note:
    return await _one(services, caller, await services.notebooks.notes.correct(caller, wanted))


@operation(Permission.MANAGE, "Vouch for a business note, which lets it reach every audience and caller.", NOTE_ID)
async def confirm_note(services: Services, caller: Caller, named: ById) -> Note:
    return await _one(services, caller, await services.notebooks.notes.confirm(caller, named.id))


@operation(Permission.READ, "List the people that an agent has notes about, the most recently noted first.")
async def list_sheets(services: Services, caller: Caller, wanted: SheetsInput, paging: Paging) -> SheetPage:
    page = await services.notebooks.sheets.page(caller, wanted, paging.window(services))
    return SheetPage.of(page, sheets=await _sheets(services, caller, page.nodes))


@operation(
    Permission.READ,
    "Read everything that an agent has noted about one person. `sheet` is null if there is no note that you may read.",
    ArgumentAliases(defaults={"limit": 100}),
)
async def get_sheet(services: Services, caller: Caller, wanted: ContactInput, paging: Paging) -> OneSheet:
    window = paging.window(services)
    if (sheet := await services.notebooks.sheets.get(caller, wanted)) is None:
        return OneSheet.of(Slice())
    page = (await services.notebooks.reading.of_spaces(caller, [sheet.space], window)).get(sheet.space, Slice())
    [summary] = await _sheets(services, caller, [sheet])
    return OneSheet.of(page, sheet=summary, notes=await shown(services, caller, Note, *page.nodes))
