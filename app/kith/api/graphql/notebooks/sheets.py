"""Sheets."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.connections import Connection, Listing, counted
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, argument, field, resolver
from kith.api.graphql.notebooks.inputs import AgentName, ContactKey
from kith.api.graphql.notebooks.types import Note
from kith.core.inputs import parse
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
    async def sheet(self, info: Info, contact_key: ContactKey, agent: AgentName = None) -> notes.Sheet | None:
        wanted = parse(notes.ContactInput, {"agent": agent, "contact_key": contact_key})
        return await info.context.services.notebooks.sheets.get(info.context.caller, wanted)

    @resolver("The people that an agent has readable notes about, latest note first. Needs `read`.", Connection[Sheet])
    async def sheets(
        self,
        info: Info,
        agent: AgentName = None,
        q: Annotated[
            str | None, argument("Part of a number, however punctuated, or of an address; or a note's words.")
        ] = None,
        first: First = 20,
        after: After = None,
    ) -> Listing[notes.Sheet]:
        context, service = info.context, info.context.services.notebooks.sheets
        wanted = parse(notes.SheetsInput, {"agent": agent, "q": q})
        page = await service.page(context.caller, wanted, context.window(first, after))
        return Listing(page, lambda: service.count(context.caller, wanted))
