"""Entities: reading, resolving and merging them."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID, Parent
from strawberry.scalars import JSON

from kith.domain import entities, entries
from kith.domain.entities import EntityKind
from kith.domain.inputs import parse, parse_each
from kith.graphql.connections import Connection, Listing
from kith.graphql.context import Info
from kith.graphql.entries import Entry, entries_of
from kith.graphql.entry_inputs import Filter
from kith.graphql.fields import After, AsOf, First, about, given, optional, resolver, shown

strawberry.enum(EntityKind, description="What an entity is. People and organizations are matched differently.")


@strawberry.type(description="A person or an organization, as all of its records together describe it.")
class Entity:
    id: ID = shown("Its id. The id of an entity that it absorbed keeps working, and reads as this one.")
    kind: EntityKind = shown("What it is.")
    label: str | None = shown("Its newest record's name. Null without the `records` permission.")
    user_ids: list[ID] = shown("Its user ids. Empty without the `records` permission.")
    created_at: datetime = shown("When it was first seen.")

    @resolver("Its entries, newest first. Empty without `read`.", Connection[Entry])
    @staticmethod
    async def entries(
        entity: Parent[entities.Entity],
        info: Info,
        filter: Filter = None,
        first: First = 50,
        after: After = None,
        as_of: AsOf = None,
    ) -> Listing[entries.Entry]:
        return await entries_of(info, entity.id, filter, first, after, as_of)


@strawberry.input(description="What one system knows about a person or an organization.")
class ResolveInput:
    source_name: str = shown("The system, such as `crm`.")
    external_id: ID = shown("That system's id for it. The same source and id again updates the record.")
    data: JSON = shown("An object of fields. The usual ones are matched on, under their usual names; all are kept.")
    kind: EntityKind | None = optional("What it describes. The default is worked out from the fields.")
    user_id: ID | None = optional("The user whom it is known to describe, which ties that user id to its entity.")


@strawberry.type(description="Where a record was filed.")
class Resolution:
    entity: Entity = shown("The entity that it describes.")
    confidence: float = shown("How sure the match is, from 0 to 1. It is 1 for a new entity.")
    is_new: bool = shown("Whether the entity was made for this record.")


@strawberry.type(description="Two entities made one.")
class Merge:
    id: ID = shown("Its id.")
    absorbed_id: ID = shown("The id of the entity that was absorbed.")
    merged_by: str = shown("The agent or key that asked for it, or whose record caused it.")
    created_at: datetime = shown("When.")
    undone: bool = shown("Whether it has been undone.")

    @resolver("The entity that was kept.", Entity)
    @staticmethod
    async def kept(merge: Parent[entities.Merge], info: Info) -> entities.Entity | None:
        return await info.context.load(info.context.services.entities.by_ids, merge.kept_id)


@strawberry.type
class Query:
    @resolver("One entity, or null. Needs `read`.", Entity | None)
    async def entity(
        self, info: Info, id: Annotated[ID, about("Its id, or one that it absorbed.")]
    ) -> entities.Entity | None:
        return await info.context.services.entities.get(info.context.caller, id)


@strawberry.type
class Mutation:
    @resolver(
        "Files a record under the entity that it describes, which is made if need be. A record that ties "
        "two entities together merges them. Select `entity { entries }` to read its memory too. Needs `write`.",
        Resolution,
    )
    async def resolve(self, info: Info, input: Annotated[ResolveInput, about("The record.")]) -> entities.Resolution:
        record = parse(entities.ResolveInput, given(input))
        return await info.context.services.entities.resolve(info.context.caller, record)

    @resolver(
        "Resolves records in order, all or nothing. An error names the item's `index`. Needs `write`.",
        list[Resolution],
    )
    async def resolve_many(
        self, info: Info, inputs: Annotated[list[ResolveInput], about("At most 500, unless the server allows more.")]
    ) -> list[entities.Resolution]:
        batch = parse_each(entities.ResolveInput, map(given, inputs))
        return await info.context.services.entities.resolve_many(info.context.caller, batch)

    @resolver(
        "Makes two entities one, moving every record and entry to the kept one. Needs `manage`.",
        Merge,
    )
    async def merge_entities(
        self,
        info: Info,
        keep_id: Annotated[ID, about("The entity to keep.")],
        absorb_id: Annotated[ID, about("The entity to absorb. Its id keeps working.")],
    ) -> entities.Merge:
        return await info.context.services.entities.merge(info.context.caller, keep_id, absorb_id)
