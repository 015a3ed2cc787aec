"""Sheets."""

from datetime import datetime

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.connections import Connection, Listing, counted
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.graphql.inputs import arguments
from kith.api.graphql.notebooks.inputs import AGENT, CONTACT_KEY
from kith.api.graphql.notebooks.types import Note
from kith.core.pagination import Slice
from kith.notebooks.models import notes


@strawberry.type(description="What one agent has noted about one person, as far as the caller may read it.")
class Sheet:
    contact_key: str = field("The person's stored key.")
    note_count: int = field("How many readable notes it has.")
    redactions: int = field("How many sensitive numbers were replaced in them.")
    last_learned_at: datetime = field("When the latest of them was said.")

    @resolver("The name of the one entity whose records hold this key. Null without the `records` permission.")
    @staticmethod
    async def label(sheet: Parent[notes.Sheet], info: Info) -> str | None:
        holder = await info.context.load(info.context.services.notebooks.sheets.holders, sheet.contact_key)
        return holder.label if holder else None

    @resolver("That entity's id. Null without the `records` permission.")
    @staticmethod
    async def entity_id(sheet: Parent[notes.Sheet], info: Info) -> ID | None:
        holder = await info.context.load(info.context.services.notebooks.sheets.holders, sheet.contact_key)
        return ID(holder.id) if holder else None

    @resolver("Its readable notes, whole, newest first.", Connection[Note], name="notes")
    @staticmethod
    async def listed(
        sheet: Parent[notes.Sheet], info: Info, first: First = 100, after: After = None
    ) -> Listing[notes.Note]:
        context = info.context
        page = await context.load(
            context.services.notebooks.reading.of_spaces, sheet.space, context.window(first, after)
        )
        return Listing(page or Slice(), counted(sheet.note_count))


@strawberry.type
class Query:
    @resolver("One person's sheet, or null if none of its notes can be read. Needs `read`.", Sheet | None)
    @arguments("contact_key", contact_key=CONTACT_KEY, agent=AGENT)
    async def sheet(self, info: Info, wanted: notes.ContactInput) -> notes.Sheet | None:
        return await info.context.services.notebooks.sheets.get(info.context.caller, wanted)

    @resolver("The people that an agent has readable notes about, latest note first. Needs `read`.", Connection[Sheet])
    @arguments(agent=AGENT)
    async def sheets(
        self, info: Info, wanted: notes.SheetsInput, first: First = 20, after: After = None
    ) -> Listing[notes.Sheet]:
        return await info.context.listing(info.context.services.notebooks.sheets, wanted, first, after)
