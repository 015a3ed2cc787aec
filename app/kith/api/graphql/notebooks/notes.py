"""Reading, adding and correcting notes."""

from typing import Annotated

import strawberry

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, argument, field, provided_fields, resolver
from kith.api.graphql.notebooks.inputs import AddNoteInput, AgentName, NoteId, NotesWanted
from kith.api.graphql.notebooks.types import Note
from kith.core.inputs import parse, parse_each
from kith.notebooks.models import notes
from kith.notebooks.models.notes import NoteScope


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
        self, info: Info, filter: NotesWanted = None, first: First = 20, after: After = None
    ) -> Listing[notes.Note]:
        context, service = info.context, info.context.services.notebooks.reading
        wanted = parse(notes.NoteFilter, provided_fields(filter))
        page = await service.page(context.caller, wanted, context.window(first, after))
        return Listing(page, lambda: service.count(context.caller, wanted))

    @resolver(
        "One scope of one agent's notes, closest to a question first. It is empty while the agent's memory is off, and "
        "for a withheld or shared number. Hearsay and other business notes that await confirmation are left out, "
        "unless the key has `manage` and names no contact. Needs `read`.",
        list[NoteHit],
    )
    async def recall_notes(
        self,
        info: Info,
        scope: Annotated[NoteScope, argument("Which notes to rank.")],
        query: Annotated[str, argument("A question or some words.")],
        agent: AgentName = None,
        contact_key: Annotated[str | None, argument("For PER_CONTACT: the person, as people type it.")] = None,
        session_key: Annotated[str | None, argument("For PER_SESSION: the session.")] = None,
        limit: First = 10,
    ) -> list[notes.NoteHit]:
        keys = {"agent": agent, "contact_key": contact_key, "session_key": session_key}
        asked = parse(notes.RecallNotesInput, keys | {"scope": scope, "query": query, "limit": limit})
        return await info.context.services.notebooks.reading.recall(info.context.caller, asked)


@strawberry.type
class Mutation:
    @resolver("Adds a note. It is CONFLICT while the agent's memory is off. Needs `write`.", Note)
    async def add_note(self, info: Info, input: Annotated[AddNoteInput, argument("The note.")]) -> notes.Note:
        return await info.context.services.notebooks.notes.add(
            info.context.caller, parse(notes.AddNoteInput, provided_fields(input))
        )

    @resolver("Adds notes, all or nothing. An error names the item's `index`. Needs `write`.", list[Note])
    async def add_notes(
        self, info: Info, inputs: Annotated[list[AddNoteInput], argument("At most 500, unless the server allows more.")]
    ) -> list[notes.Note]:
        batch = parse_each(notes.AddNoteInput, map(provided_fields, inputs))
        return list(await info.context.services.notebooks.notes.add_many(info.context.caller, batch))

    @resolver(
        "Corrects a business or person note. Searches and rereads use the new words at once. Needs `manage`.", Note
    )
    async def correct_note(
        self,
        info: Info,
        id: NoteId,
        content: Annotated[
            str | None, argument("Its new words, which are redacted and confirm a business note.")
        ] = None,
        remember_always: Annotated[
            bool | None, argument("For a business note: by default, at most 5 an agent.")
        ] = None,
    ) -> notes.Note:
        wanted = parse(notes.CorrectNoteInput, {"id": id, "content": content, "remember_always": remember_always})
        return await info.context.services.notebooks.notes.correct(info.context.caller, wanted)

    @resolver(
        "Vouches for a business note that was noticed: every audience can then read it, and every caller's "
        "conversation rereads it. Needs `manage`.",
        Note,
    )
    async def confirm_note(self, info: Info, id: NoteId) -> notes.Note:
        return await info.context.services.notebooks.notes.confirm(info.context.caller, id)
