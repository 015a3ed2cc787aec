"""Reading entries."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entries.inputs import WHICH, Filter
from kith.api.graphql.entries.types import Entry, entries_of
from kith.api.graphql.fields import After, AsOf, First, field, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.entities.models import Whom
from kith.entries import models as entries


@strawberry.type(description="An entry that a search found.")
class EntryHit:
    score: float = field("Higher is better. It compares the hits of one search, and means nothing across searches.")
    entry: Entry = field("The entry.")


@strawberry.type
class Query:
    @resolver("One entry, whatever its status, or null. Needs `read`.", Entry | None)
    async def entry(self, info: Info, id: Annotated[ID, argument("The entry's id.")]) -> entries.Entry | None:
        return await info.context.services.entries.get(info.context.caller, id)

    @resolver(
        "All of one entity's entries, newest first. Name it by id, by fields or by `filter.userId`. "
        "An unknown one has none. Needs `read`.",
        Connection[Entry],
    )
    async def recall(
        self, info: Info, whom: Whom, filter: Filter, first: First = 50, after: After = None, as_of: AsOf = None
    ) -> Listing[entries.Entry]:
        subject = await info.context.services.entries.subject(info.context.caller, whom, filter)
        return await entries_of(info, subject, filter, first, after, as_of)

    @resolver(
        "The entries that best answer a question, by words and meaning, best first. Needs `read`.",
        list[EntryHit],
    )
    @arguments(filter=WHICH)
    async def search(self, info: Info, asked: entries.SearchInput) -> list[entries.EntryHit]:
        return await info.context.services.search.entries(info.context.caller, asked)

    @resolver(
        "The organization's entries, newest first by `occurredAt`. Needs `read`.",
        Connection[Entry],
        name="entries",
    )
    async def listed(
        self, info: Info, filter: Filter, first: First = 20, after: After = None
    ) -> Listing[entries.Entry]:
        return await info.context.listing(info.context.services.entries, filter, first, after)
