"""Reading, adding and correcting notes."""

from typing import Annotated

import strawberry

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import BATCH, After, First, field, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.notebooks.inputs import AGENT, NoteId, NotesWanted
from kith.api.graphql.notebooks.types import Note
from kith.notebooks.models import notes
from kith.notebooks.models.notes import AddNoteInput


@strawberry.type(description="A note that a question brought to mind.")
class NoteHit:
    score: float = field("Higher is better. It compares the hits of one search, and means nothing across searches.")
    note: Note = field("The note.")


@strawberry.type
class Query:
    @resolver("One note, or null if the caller may not read it. Needs `read`.", Note | None)
    async def note(self, info: Info, id: NoteId) -> notes.Note | None:
        return await info.context.services.notebooks.reading.get(info.context.caller, id)

    @resolver("The readable notes, newest first. Needs `read`.", Connection[Note], name="notes")
    async def listed_notes(
        self, info: Info, filter: NotesWanted, first: First = 20, after: After = None
    ) -> Listing[notes.Note]:
        return await info.context.listing(info.context.services.notebooks.reading, filter, first, after)

    @resolver(
        "One scope of one agent's notes, closest to a question first. It is empty while the agent's memory is off, and "
        "for a withheld or shared number. Hearsay and other business notes that await confirmation are left out, "
        "unless the key has `manage` and names no contact. Needs `read`.",
        list[NoteHit],
    )
    @arguments(
        "scope",
        "query",
        scope="Which notes to rank.",
        agent=AGENT,
        contact_key="For PER_CONTACT: the person, as people type it.",
        session_key="For PER_SESSION: the session.",
    )
    async def recall_notes(self, info: Info, asked: notes.RecallNotesInput) -> list[notes.NoteHit]:
        return await info.context.services.notebooks.reading.recall(info.context.caller, asked)


@strawberry.type
class Mutation:
    @resolver("Adds a note. It is CONFLICT while the agent's memory is off. Needs `write`.", Note)
    async def add_note(self, info: Info, input: Annotated[AddNoteInput, argument("The note.")]) -> notes.Note:
        return await info.context.services.notebooks.notes.add(info.context.caller, input)

    @resolver("Adds notes, all or nothing. An error names the item's `index`. Needs `write`.", list[Note])
    async def add_notes(self, info: Info, inputs: Annotated[list[AddNoteInput], argument(BATCH)]) -> list[notes.Note]:
        return list(await info.context.services.notebooks.notes.add_many(info.context.caller, inputs))

    @resolver(
        "Corrects a business or person note. Searches and rereads use the new words at once. Needs `manage`.", Note
    )
    @arguments(
        content="Its new words, which are redacted and confirm a business note.",
        remember_always="For a business note: by default, at most 5 an agent.",
    )
    async def correct_note(self, info: Info, wanted: notes.CorrectNoteInput) -> notes.Note:
        return await info.context.services.notebooks.notes.correct(info.context.caller, wanted)

    @resolver(
        "Vouches for a business note that was noticed: every audience can then read it, and every caller's "
        "conversation rereads it. Needs `manage`.",
        Note,
    )
    async def confirm_note(self, info: Info, id: NoteId) -> notes.Note:
        return await info.context.services.notebooks.notes.confirm(info.context.caller, id)
