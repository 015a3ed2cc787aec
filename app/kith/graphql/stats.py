"""Counts of what the caller may read."""

import strawberry

from kith.domain import entries
from kith.domain.inputs import parse
from kith.domain.notebooks import notes
from kith.graphql.context import Info
from kith.graphql.entry_inputs import Filter, read_filter
from kith.graphql.fields import given, resolver, shown
from kith.graphql.notebooks.inputs import NotesWanted
from kith.graphql.tallies import Tally


@strawberry.type(description="Entries, counted.")
class EntryStats:
    total: int = shown("How many there are.")
    by_day: list[Tally] = shown("By the UTC day on which they occurred, as YYYY-MM-DD, earliest first.")
    by_agent: list[Tally] = shown("By author, most first.")
    by_type: list[Tally] = shown("By type, in lower case, most first.")
    by_status: list[Tally] = shown("By status, in lower case, most first.")


@strawberry.type(description="Notes, counted.")
class NoteStats:
    total: int = shown("How many there are.")
    by_day: list[Tally] = shown("By the UTC day on which they were noted, as YYYY-MM-DD, earliest first.")
    by_agent: list[Tally] = shown("By agent, most first.")
    by_scope: list[Tally] = shown("By scope, in lower case, most first.")
    by_line: list[Tally] = shown("By the id of the line that produced them, most first.")


@strawberry.type(description="Counts of what the caller may read.")
class Stats:
    @resolver("The entries that pass the filter. Needs `read`.", EntryStats)
    async def entries(self, info: Info, filter: Filter = None) -> entries.EntryStats:
        return await info.context.services.entries.stats(info.context.caller, read_filter(filter))

    @resolver("The readable notes that pass the filter. Needs `read`.", NoteStats)
    async def notes(self, info: Info, filter: NotesWanted = None) -> notes.NoteStats:
        wanted = parse(notes.NoteFilter, given(filter))
        return await info.context.services.notebooks.reading.stats(info.context.caller, wanted)


@strawberry.type
class Query:
    @resolver("Counts of what the caller may read.")
    def stats(self) -> Stats:
        return Stats()
