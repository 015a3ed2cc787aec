"""Entities: reading, resolving and merging them."""

from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import ID, Parent
from strawberry.scalars import JSON

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entities.reasons import Reason, reasons
from kith.api.graphql.entries.inputs import Filter
from kith.api.graphql.entries.types import Entry, entries_of
from kith.api.graphql.fields import After, AsOf, First, argument, field, optional, provided_fields, resolver
from kith.api.http.bodies import decode
from kith.core.inputs import parse, parse_each
from kith.core.pagination import Slice
from kith.entities import models as entities
from kith.entities.contact_keys import contact_keys
from kith.entities.matching import Profile
from kith.entities.models import EntityKind, RecordChange
from kith.entries import models as entries

strawberry.enum(EntityKind, description="What an entity is. People and organizations are matched differently.")
strawberry.enum(RecordChange, description="What resolving did to the record.")


@strawberry.type(
    description="What one system knows about an entity. Raw fields and user ids that entries were linked by are "
    "records too, of the sources `kith:fields` and `kith:user`."
)
class Record:
    id: ID = field("Its id.")
    source_name: str = field("The system.")
    external_id: ID = field("That system's id for it.")
    former: bool = field("Whether the system has since given that id to somebody else, who has a record of their own.")
    confidence: float = field("How sure its match was, from 0 to 1. It is 1 if it began its entity or was moved there.")
    reasons: list[Reason] = reasons("Why it was filed under its entity.")
    created_at: datetime = field("When it was first resolved.")
    updated_at: datetime = field("When it last changed.")

    @resolver("Its fields, as they were sent.", JSON)
    @staticmethod
    def data(record: Parent[entities.Record]) -> Any:
        return decode(record.data)

    @resolver("What matching read in it, under the names that `Entity.fields` uses.", JSON, name="fields")
    @staticmethod
    def understood(record: Parent[entities.Record]) -> dict[str, str]:
        return Profile.loads(record.profile).canonical()

    @resolver("The entity that it describes.", "Entity")
    @staticmethod
    async def entity(record: Parent[entities.Record], info: Info) -> entities.Entity | None:
        return await load_entity(info, record.entity_id)


@strawberry.type(description="Two entities made one.")
class Merge:
    id: ID = field("Its id.")
    absorbed_id: ID = field("The id of the entity that was absorbed.")
    merged_by: str = field("The agent or key that asked for it, or whose record caused it.")
    confidence: float | None = field("How sure the match was that caused it. Null if somebody asked for it.")
    reasons: list[Reason] = reasons("How the record that caused it matched the absorbed entity.")
    created_at: datetime = field("When.")
    undone: bool = field("Whether it has been undone.")
    undone_at: datetime | None = field("When it was undone.")
    undone_by: str | None = field("The agent or key that undid it.")

    @resolver("The entity that was kept.", "Entity")
    @staticmethod
    async def kept(merge: Parent[entities.Merge], info: Info) -> entities.Entity | None:
        return await load_entity(info, merge.kept_id)

    @resolver("What the absorbed id reads as: the kept entity, until the merge is undone.", "Entity")
    @staticmethod
    async def absorbed(merge: Parent[entities.Merge], info: Info) -> entities.Entity | None:
        return await load_entity(info, merge.absorbed_id)


@strawberry.type(description="A person or an organization, as all of its records together describe it.")
class Entity:
    id: ID = field("Its id. The id of an entity that it absorbed keeps working, and reads as this one.")
    kind: EntityKind = field("What it is.")
    label: str | None = field("The name that most of its records give, or the newest. Null without `records`.")
    user_ids: list[ID] = field("Its user ids. Empty without the `records` permission.")
    created_at: datetime = field("When it was first seen.")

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

    @resolver(
        "The value of each field that most of its records hold, or among equals the newest, as an object such as "
        '`{"email": …, "first_name": …}`. Null without `records`.',
        JSON | None,
        name="fields",
    )
    @staticmethod
    async def canonical(entity: Parent[entities.Entity], info: Info) -> dict[str, str] | None:
        known = await info.context.load(info.context.services.entities.pools, entity.id)
        return known.profile.canonical() if known else None

    @resolver(
        "The keys under which notes about it are kept: phone numbers, email addresses and `user:ID`. "
        "Empty without `records`.",
        name="contactKeys",
    )
    @staticmethod
    async def contacts(entity: Parent[entities.Entity], info: Info) -> list[str]:
        known = await info.context.load(info.context.services.entities.pools, entity.id)
        return contact_keys(known) if known else []

    @resolver("Its records, newest first. Empty without `records`.", Connection[Record])
    @staticmethod
    async def records(
        entity: Parent[entities.Entity], info: Info, first: First = 20, after: After = None
    ) -> Listing[entities.Record]:
        context, service = info.context, info.context.services.identity.records
        page = await context.load(service.of_entities, entity.id, context.window(first, after))
        return Listing(page or Slice(), lambda: context.load(service.counts_of_entities, entity.id))

    @resolver(
        "The merges of it and of the entities that it absorbed, undone ones too, newest first. "
        "Empty without `records`.",
        Connection[Merge],
    )
    @staticmethod
    async def merges(
        entity: Parent[entities.Entity], info: Info, first: First = 20, after: After = None
    ) -> Listing[entities.Merge]:
        context, service = info.context, info.context.services.identity.merges
        page = await context.load(service.of_entities, entity.id, context.window(first, after))
        return Listing(page or Slice(), lambda: context.load(service.counts_of_entities, entity.id))


async def load_entity(info: Info, entity_id: str) -> entities.Entity | None:
    return await info.context.load(info.context.services.entities.by_ids, entity_id)


async def load_record(info: Info, record_id: str) -> entities.Record | None:
    return await info.context.load(info.context.services.identity.records.by_ids, record_id)


@strawberry.input(description="What one system knows about a person or an organization.")
class ResolveInput:
    source_name: str = field("The system, such as `crm`.")
    external_id: ID = field(
        "That system's id for it. The same source and id again updates the record, or makes a new one if the data is "
        "somebody else's. Without `records`, a key removes no field from a record that it did not write."
    )
    data: JSON = field("An object of fields. The usual ones are matched on, under their usual names; all are kept.")
    kind: EntityKind | None = optional(
        "What it describes. The default is its source's, or else worked out from the fields."
    )
    user_id: ID | None = optional("The user whom it is known to describe, which ties that user id to its entity.")
    afresh: bool = strawberry.field(
        default=False, description="File it even if a record with this id was erased, which is otherwise CONFLICT."
    )


@strawberry.type(description="Where a record was filed.")
class Resolution:
    entity: Entity = field("The entity that it describes.")
    confidence: float = field("How sure the match is, from 0 to 1. It is 1 for a new entity.")
    is_new: bool = field("Whether the entity was made for this record.")
    record_id: ID = field("The record's id.")
    change: RecordChange = field("Whether the record is new, changed, or as it was.")
    reasons: list[Reason] = reasons("Why it was filed there. A record that began its entity has none.")
    redactions: int = field("How many sensitive numbers were replaced in the data that was sent.")

    @resolver("The record. Null without `records`.", Record | None)
    @staticmethod
    async def record(resolution: Parent[entities.Resolution], info: Info) -> entities.Record | None:
        return await load_record(info, resolution.record_id)


@strawberry.type
class Query:
    @resolver("One entity, or null. Needs `read`.", Entity | None)
    async def entity(
        self, info: Info, id: Annotated[ID, argument("Its id, or one that it absorbed.")]
    ) -> entities.Entity | None:
        return await info.context.services.entities.get(info.context.caller, id)

    @resolver("The organization's entities, newest first. Needs `read`.", Connection[Entity], name="entities")
    async def listed_entities(
        self,
        info: Info,
        q: Annotated[
            str | None,
            argument(
                "Keep those with this email address, phone number, national id, domain, user id or id, or whose names "
                "hold the start of each of its words, in any case and accents. If there are none, a typo a word is "
                "allowed for. Needs `records`."
            ),
        ] = None,
        kind: Annotated[EntityKind | None, argument("Keep those of this kind.")] = None,
        first: First = 20,
        after: After = None,
    ) -> Listing[entities.Entity]:
        context, service = info.context, info.context.services.entities
        wanted = parse(entities.EntityFilter, {"q": q, "kind": kind})
        page = await service.page(context.caller, wanted, context.window(first, after))
        return Listing(page, lambda: service.count(context.caller, wanted))


@strawberry.type
class Mutation:
    @resolver(
        "Files a record under the entity that it describes, which is made if need be. A record that ties "
        "two entities together merges them. Select `entity { entries }` to read its memory too. Needs `write`.",
        Resolution,
    )
    async def resolve(self, info: Info, input: Annotated[ResolveInput, argument("The record.")]) -> entities.Resolution:
        record = parse(entities.ResolveInput, provided_fields(input))
        return await info.context.services.entities.resolve(info.context.caller, record)

    @resolver(
        "Resolves records in order, all or nothing. An error names the item's `index`. Needs `write`.",
        list[Resolution],
    )
    async def resolve_many(
        self, info: Info, inputs: Annotated[list[ResolveInput], argument("At most 500, unless the server allows more.")]
    ) -> list[entities.Resolution]:
        batch = parse_each(entities.ResolveInput, map(provided_fields, inputs))
        return await info.context.services.entities.resolve_many(info.context.caller, batch)

    @resolver(
        "Makes two entities one, moving every record and entry to the kept one. Needs `manage`.",
        Merge,
    )
    async def merge_entities(
        self,
        info: Info,
        keep_id: Annotated[ID, argument("The entity to keep.")],
        absorb_id: Annotated[ID, argument("The entity to absorb. Its id keeps working.")],
    ) -> entities.Merge:
        return await info.context.services.entities.merge(info.context.caller, keep_id, absorb_id)
