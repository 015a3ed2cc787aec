"""Reading and writing entries."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entries.inputs import WHICH, Filter
from kith.api.graphql.entries.types import Entry, entries_of
from kith.api.graphql.fields import BATCH, After, AsOf, First, field, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.core.concurrency.offload import compute
from kith.entities.models import Whom
from kith.entries import models as entries
from kith.entries.models import MemorizeInput
from kith.memory.models import MemoryHit
from kith.relations.mentions import MENTIONS

EntryId = Annotated[ID, argument("The entry's id.")]


@strawberry.type(description="Says that a later statement has replaced a memory, as a new address replaces the old.")
class Outdated:
    by: ID = field("The id of that statement's entry, note or turn.")
    since: datetime = field("When it was made.")


@strawberry.type
class Hit:
    score: float = field("Higher is better. It compares the hits of one search, and means nothing across searches.")
    relevance: float = field(
        "From 0 to 1: how likely it is to bear on the question. It means the same in every search."
    )
    outdated: Outdated | None = field("Null unless a later statement has replaced it.")
    via: str | None = field("The relations that lead to it from an entity that the question names, in words.")

    @resolver("The sentences that matched, with the date beside words such as `last Tuesday`.")
    @staticmethod
    async def excerpt(hit: Parent[MemoryHit]) -> str:
        return await compute(len(hit.shown.text), lambda: hit.excerpt)


@strawberry.type(description="An entry that a search found.")
class EntryHit(Hit):
    entry: Entry = field("The entry.")


@strawberry.type(description="What a write did.")
class Memorized:
    entry: Entry = field("The entry as it now is. A key without `read` is not shown the words of an existing one.")
    created: bool = field("False if it updated an entry.")
    changed: bool = field("False if it only repeated what was stored.")


@strawberry.type
class Query:
    @resolver("One entry, whatever its status, or null. Needs `read`.", Entry | None)
    async def entry(self, info: Info, id: EntryId) -> entries.Entry | None:
        return await info.context.services.entries.get(info.context.caller, id)

    @resolver(
        "All of one entity's entries, newest first. Name it by id, by fields or by `filter.userId`. "
        "An unknown one has none. Needs `read`.",
        Connection[Entry],
    )
    async def recall(
        self,
        info: Info,
        whom: Whom,
        filter: Filter,
        first: First = 50,
        after: After = None,
        as_of: AsOf = None,
        mentions: Annotated[bool, argument(MENTIONS)] = False,
    ) -> Listing[entries.Entry]:
        subject = await info.context.services.entries.subject(info.context.caller, whom, filter)
        return await entries_of(info, subject, filter, first, after, as_of, mentions)

    @resolver(
        "The entries that best answer a question, by words and meaning, best first. Needs `read`.", list[EntryHit]
    )
    @arguments(filter=WHICH)
    async def search(self, info: Info, asked: entries.SearchInput) -> list[MemoryHit]:
        return await info.context.services.search.entries(info.context.caller, asked)

    @resolver(
        "The organization's entries, newest first by `occurredAt`. Needs `read`.", Connection[Entry], name="entries"
    )
    async def listed(
        self, info: Info, filter: Filter, first: First = 20, after: After = None
    ) -> Listing[entries.Entry]:
        return await info.context.listing(info.context.services.entries, filter, first, after)

    @resolver(
        "The entries that undoing a merge or moving a record cannot place, newest first: they were written by an "
        "entity's id while it stood for both sides. They stay, unless named in `entryIds`. Needs `read` and `manage`.",
        Connection[Entry],
    )
    async def doubtful_entries(
        self,
        info: Info,
        id: Annotated[ID, argument("The merge's or the record's id.")],
        first: First = 20,
        after: After = None,
    ) -> Listing[entries.Entry]:
        return await info.context.listing(info.context.services.relinking, id, first, after)


@strawberry.type
class Mutation:
    @resolver(
        "Stores an entry, or updates the one with this `sourceId`. Every read can find it as soon as this "
        "returns. Sensitive numbers are replaced first. Needs `write`.",
        Memorized,
    )
    async def memorize(self, info: Info, input: Annotated[MemorizeInput, argument("The entry.")]) -> entries.Memorized:
        return await info.context.services.memorizing.memorize(info.context.caller, input)

    @resolver(
        "Memorizes entries in order, all or nothing. An error names the item's `index`. Needs `write`.", list[Memorized]
    )
    async def memorize_many(
        self, info: Info, inputs: Annotated[list[MemorizeInput], argument(BATCH)]
    ) -> list[entries.Memorized]:
        return await info.context.services.memorizing.memorize_many(info.context.caller, inputs)

    @resolver("Changes an entry, keeping its earlier wording as a revision. Needs `write`.", Memorized)
    async def update_entry(
        self, info: Info, id: EntryId, input: Annotated[MemorizeInput, argument("The fields to change.")]
    ) -> entries.Memorized:
        return await info.context.services.memorizing.update(info.context.caller, id, input)

    @resolver(
        "Changes whom an entry is about: takes one link away, however it was made, adds one, or both. Needs `write`.",
        Entry,
    )
    async def relink_entry(self, info: Info, wanted: entries.RelinkInput) -> entries.Entry:
        return await info.context.services.relinking.relink(info.context.caller, wanted)

    @resolver("Changes an entry's status, recording who and when. Needs `write`.", Entry)
    @arguments(status="The new status.", superseded_by="With SUPERSEDED, the entry that replaces it.")
    async def set_entry_status(self, info: Info, wanted: entries.StatusInput) -> entries.Entry:
        return await info.context.services.statuses.set(info.context.caller, wanted)

    @resolver(
        "Removes an entry's words, source id and revisions for good, leaving an archived shell. "
        "This cannot be undone. Needs `manage`.",
        Entry,
    )
    async def purge_entry(self, info: Info, id: EntryId) -> entries.Entry:
        return await info.context.services.statuses.purge(info.context.caller, id)
