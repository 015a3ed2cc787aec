"""Counts of what the caller may read."""

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.entries.inputs import Filter
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.notebooks.inputs import NotesWanted
from kith.api.graphql.tallies import Tally
from kith.entries import models as entries
from kith.notebooks.models import notes


@strawberry.type(description="Entries, counted.")
class EntryStats:
    total: int = field("How many there are.")
    by_day: list[Tally] = field("By the UTC day on which they occurred, as YYYY-MM-DD, earliest first.")
    by_agent: list[Tally] = field("By author, most first.")
    by_type: list[Tally] = field("By type, in lower case, most first.")
    by_status: list[Tally] = field("By status, in lower case, most first.")


@strawberry.type(description="Notes, counted.")
class NoteStats:
    total: int = field("How many there are.")
    by_day: list[Tally] = field("By the UTC day on which they were noted, as YYYY-MM-DD, earliest first.")
    by_agent: list[Tally] = field("By agent, most first.")
    by_scope: list[Tally] = field("By scope, in lower case, most first.")
    by_line: list[Tally] = field("By the id of the line that produced them, most first.")


@strawberry.type(description="Counts of what the caller may read.")
class Stats:
    @resolver("The entries that pass the filter. Needs `read`.", EntryStats)
    async def entries(self, info: Info, filter: Filter) -> entries.EntryStats:
        return await info.context.services.entries.stats(info.context.caller, filter)

    @resolver("The readable notes that pass the filter. Needs `read`.", NoteStats)
    async def notes(self, info: Info, filter: NotesWanted) -> notes.NoteStats:
        return await info.context.services.notebooks.reading.stats(info.context.caller, filter)


@strawberry.type
class Query:
    @resolver("Counts of what the caller may read.")
    def stats(self) -> Stats:
        return Stats()
