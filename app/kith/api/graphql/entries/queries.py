"""Reading entries."""

from typing import Annotated

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entries.inputs import Filter, read_filter
from kith.api.graphql.entries.types import Entry, entries_of
from kith.api.graphql.fields import After, AsOf, First, argument, field, resolver
from kith.core.inputs import parse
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
        self,
        info: Info,
        entity_id: Annotated[ID | None, argument("The entity's id.")] = None,
        fields: Annotated[
            JSON | None, argument("What you know of it, matched as `resolve` would. Nothing is made.")
        ] = None,
        filter: Filter = None,
        first: First = 50,
        after: After = None,
        as_of: AsOf = None,
    ) -> Listing[entries.Entry]:
        whom = parse(Whom, {"entity_id": entity_id, "fields": fields})
        subject = await info.context.services.entries.subject(info.context.caller, whom, read_filter(filter))
        return await entries_of(info, subject, filter, first, after, as_of)

    @resolver(
        "The entries that best answer a question, by words and meaning, best first. Needs `read`.",
        list[EntryHit],
    )
    async def search(
        self,
        info: Info,
        query: Annotated[str, argument("A question or some words. Nothing in it is an operator.")],
        filter: Filter = None,
        limit: First = 20,
        rerank: Annotated[bool, argument("Spend a cross-encoder on the best candidates: better, but slower.")] = False,
    ) -> list[entries.EntryHit]:
        asked = {"query": query, "filter": read_filter(filter), "limit": limit, "rerank": rerank}
        return await info.context.services.search.entries(info.context.caller, parse(entries.SearchInput, asked))

    @resolver(
        "The organization's entries, newest first by `occurredAt`. Needs `read`.",
        Connection[Entry],
        name="entries",
    )
    async def listed(
        self, info: Info, filter: Filter = None, first: First = 20, after: After = None
    ) -> Listing[entries.Entry]:
        context, service, wanted = info.context, info.context.services.entries, read_filter(filter)
        page = await service.page(context.caller, wanted, context.window(first, after))
        return Listing(page, lambda: service.count(context.caller, wanted))
