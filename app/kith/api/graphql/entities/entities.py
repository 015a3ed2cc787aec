"""Entities: reading, resolving and merging them, and taking that back."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID, Parent
from strawberry.scalars import JSON

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entities.reasons import Reason, reasons
from kith.api.graphql.entities.relations import Related
from kith.api.graphql.entries.inputs import Filter
from kith.api.graphql.entries.types import Entry, entries_of
from kith.api.graphql.fields import BATCH, After, AsOf, First, field, resolver
from kith.api.graphql.inputs import argument, arguments, input_type
from kith.api.graphql.node import Node
from kith.api.graphql.relations import computed, related, related_page
from kith.api.http.bodies import decode
from kith.entities import models as entities
from kith.entities.contact_keys import contact_keys
from kith.entities.matching import Profile
from kith.entities.models import EntityKind, RecordChange, ResolveInput
from kith.entries import models as entries

strawberry.enum(EntityKind, description="What an entity is. Each kind is matched by rules of its own.")
strawberry.enum(RecordChange, description="What resolving did to the record.")

EntryIds = Annotated[list[ID] | None, argument("Those of the `doubtfulEntries` that belong to the side that leaves.")]


@strawberry.type(
    description="What one system knows about an entity. Raw fields and user ids that entries were linked by are "
    "records too, of the sources `kith:fields` and `kith:user`."
)
class Record(Node):
    id: ID = field("Its id.")
    source_name: str = field("The system.")
    external_id: ID = field("That system's id for it.")
    former: bool = field("Whether the system has since given that id to somebody else, who has a record of their own.")
    confidence: float = field("How sure its match was, from 0 to 1. It is 1 if it began its entity or was moved there.")
    reasons: list[Reason] = reasons("Why it was filed under its entity.")
    created_at: datetime = field("When it was first resolved.")
    updated_at: datetime = field("When it last changed.")
    data = computed("Its fields, as they were sent.", JSON, lambda record: decode(record.data))
    fields = computed(
        "What matching read in it, under the names that `Entity.fields` uses.",
        JSON,
        lambda record: Profile.loads(record.profile).canonical(),
    )
    label = computed("The name that it gives.", str | None, lambda record: Profile.loads(record.profile).label)
    entity = related(
        "The entity that it describes.", "Entity", lambda services: services.entities.by_ids, by="entity_id"
    )


@strawberry.type(description="Two entities made one.")
class Merge(Node):
    id: ID = field("Its id.")
    absorbed_id: ID = field("The id of the entity that was absorbed.")
    merged_by: str = field("The agent or key that asked for it, or whose record caused it.")
    confidence: float | None = field("How sure the match was that caused it. Null if somebody asked for it.")
    reasons: list[Reason] = reasons("How the record that caused it matched the absorbed entity.")
    created_at: datetime = field("When.")
    undone: bool = field("Whether it has been undone.")
    undone_at: datetime | None = field("When it was undone.")
    undone_by: str | None = field("The agent or key that undid it.")
    kept = related("The entity that was kept.", "Entity", lambda services: services.entities.by_ids, by="kept_id")
    absorbed = related(
        "What the absorbed id reads as: the kept entity, until the merge is undone.",
        "Entity",
        lambda services: services.entities.by_ids,
        by="absorbed_id",
    )
    absorbed_records = related(
        "The first three records of the absorbed side, which tell who that was. Empty without `records`.",
        list[Record],
        lambda services: services.identity.merges.absorbed_records,
    )


@strawberry.type(description="A person, an organization or a thing, as all of its records together describe it.")
class Entity(Node, Related):
    id: ID = field("Its id. The id of an entity that it absorbed keeps working, and reads as this one.")
    kind: EntityKind = field("What it is.")
    type: str | None = field("A thing's type, such as `project`. Null for people and organizations.")
    label: str | None = field("The name that most of its records give, or the newest. Null without `records`.")
    user_ids: list[ID] = field("Its user ids. Empty without the `records` permission.")
    created_at: datetime = field("When it was first seen.")

    @resolver("Its entries, newest first. Empty without `read`.", Connection[Entry])
    @staticmethod
    @arguments()
    async def entries(
        entity: Parent[entities.Entity],
        info: Info,
        filter: Filter,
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
        "What to call it: its label, or else a user id, an email address, a domain or a phone number. "
        "Null without `records`."
    )
    @staticmethod
    async def display_name(entity: Parent[entities.Entity], info: Info) -> str | None:
        if name := entity.label or next(iter(entity.user_ids), None):
            return name
        known = await info.context.load(info.context.services.entities.pools, entity.id)
        values = known.profile.canonical() if known else {}
        return values.get("email") or values.get("domain") or values.get("phone")

    @resolver(
        "The keys under which notes about it are kept: phone numbers, email addresses and `user:ID`. "
        "Empty without `records`.",
        name="contactKeys",
    )
    @staticmethod
    async def contacts(entity: Parent[entities.Entity], info: Info) -> list[str]:
        known = await info.context.load(info.context.services.entities.pools, entity.id)
        return contact_keys(known) if known else []

    records = related_page(
        "Its records, newest first. Empty without `records`.",
        Connection[Record],
        lambda services: services.identity.records.of_entities,
        lambda services: services.identity.records.counts_of_entities,
    )
    kept_apart_from = related(
        "Up to 100 entities that it is never merged with automatically, newest first. Empty without `records`.",
        list["Entity"],
        lambda services: services.identity.reviews.kept_apart,
    )
    merges = related_page(
        "The merges of it and of the entities that it absorbed, undone ones too, newest first. "
        "Empty without `records`.",
        Connection[Merge],
        lambda services: services.identity.merges.of_entities,
        lambda services: services.identity.merges.counts_of_entities,
    )


input_type(
    ResolveInput,
    "What one system knows about a person, an organization or a thing.",
    source_name="The system, such as `crm`.",
    external_id="That system's id for it. The same source and id again updates the record, or makes a new one if the "
    "data is somebody else's. Without `records`, a key removes no field from a record that it did not write.",
    data="An object of fields. The usual ones are matched on, under their usual names; all are kept.",
    kind="What it describes. The default is its source's, or else worked out from the fields. "
    "A THING has a `type` and a `name`.",
    user_id="The user whom it is known to describe, which ties that user id to its entity.",
    afresh="File it even if a record with this id was erased, which is otherwise CONFLICT.",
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
    record = related(
        "The record. Null without `records`.",
        Record | None,
        lambda services: services.identity.records.by_ids,
        by="record_id",
    )


@strawberry.type
class Query:
    @resolver("One entity, or null. Needs `read`.", Entity | None)
    async def entity(
        self, info: Info, id: Annotated[ID, argument("Its id, or one that it absorbed.")]
    ) -> entities.Entity | None:
        return await info.context.services.entities.get(info.context.caller, id)

    @resolver("The organization's entities, newest first. Needs `read`.", Connection[Entity], name="entities")
    async def listed_entities(
        self, info: Info, wanted: entities.EntityFilter, first: First = 20, after: After = None
    ) -> Listing[entities.Entity]:
        return await info.context.listing(info.context.services.entities, wanted, first, after)

    @resolver("One record, or null. Always null without `records`.", Record | None)
    async def record(self, info: Info, id: Annotated[ID, argument("The record's id.")]) -> entities.Record | None:
        return await info.context.load(info.context.services.identity.records.by_ids, id)


@strawberry.type
class Mutation:
    @resolver(
        "Files a record under the entity that it describes, which is made if need be. A record that ties "
        "two entities together merges them. Select `entity { entries }` to read its memory too. Needs `write`.",
        Resolution,
    )
    async def resolve(self, info: Info, input: Annotated[ResolveInput, argument("The record.")]) -> entities.Resolution:
        return await info.context.services.entities.resolve(info.context.caller, input)

    @resolver(
        "Resolves records in order, all or nothing. An error names the item's `index`. Needs `write`.", list[Resolution]
    )
    async def resolve_many(
        self, info: Info, inputs: Annotated[list[ResolveInput], argument(BATCH)]
    ) -> list[entities.Resolution]:
        return await info.context.services.entities.resolve_many(info.context.caller, inputs)

    @resolver("Makes two entities one, moving every record and entry to the kept one. Needs `manage`.", Merge)
    async def merge_entities(
        self,
        info: Info,
        keep_id: Annotated[ID, argument("The entity to keep.")],
        absorb_id: Annotated[ID, argument("The entity to absorb. Its id keeps working.")],
    ) -> entities.Merge:
        return await info.context.services.entities.merge(info.context.caller, keep_id, absorb_id)

    @resolver(
        "Gives each side of a merge its own records and entries back. Entries written since follow the record or id "
        "that they were written through, so see `doubtfulEntries` first. The two are never merged automatically "
        "again. Needs `manage`.",
        Merge,
    )
    async def undo_merge(
        self, info: Info, id: Annotated[ID, argument("The merge's id.")], entry_ids: EntryIds = None
    ) -> entities.Merge:
        return await info.context.services.identity.merges.undo(info.context.caller, id, entry_ids or ())

    @resolver(
        "Moves a wrongly filed record out of its entity, with the entries written through it, and returns the entity "
        "that it is then under. The two entities are never merged automatically. Needs `manage`.",
        Entity,
    )
    async def move_record(
        self,
        info: Info,
        id: Annotated[ID, argument("The record's id.")],
        to_entity_id: Annotated[ID | None, argument("Where it belongs. The default is a new entity.")] = None,
        entry_ids: EntryIds = None,
    ) -> entities.Entity | None:
        return await info.context.services.identity.records.move(info.context.caller, id, to_entity_id, entry_ids or ())
