"""Relations between entities."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import BATCH, HOW_MANY, After, First, field, resolver
from kith.api.graphql.inputs import argument, arguments, input_type
from kith.api.graphql.node import Node
from kith.api.graphql.relations import related
from kith.core.pagination import Slice
from kith.entities import models as entities
from kith.relations import models as relations
from kith.relations.models import DEEPEST, LONGEST_PATH, RelateInput, RelationEnd, RelationFilter
from kith.relations.service import reading

if TYPE_CHECKING:
    from kith.api.graphql.entities.entities import Entity

_Entity = Annotated["Entity", strawberry.lazy("kith.api.graphql.entities.entities")]
RelationId = Annotated[ID, argument("The relation's id.")]

strawberry.enum(
    relations.Origin,
    name="RelationOrigin",
    description="Where a relation came from. Those from a RECORD or a TEXT are shown only to keys with `records`.",
)
strawberry.enum(relations.Direction, name="RelationDirection", description="OUTGOING where the entity is the subject.")
input_type(RelationEnd, "One end of a relation, named in one way.")
input_type(RelateInput, "A relation to state.")


@strawberry.type(description="How one entity, the subject, is or was related to another.")
class Relation(Node):
    id: ID = field("Its id.")
    type: str = field("`works_at`, `reports_to`, `part_of`, `family`, or a caller's own.")
    role: str | None = field("What the subject is to the object, such as `sister`.")
    valid_from: datetime = field("When it became true, or else when that was learnt.")
    valid_until: datetime | None = field("When it stopped, or will stop, being true.")
    origin: relations.Origin = field("Where it came from.")
    stated_by: str = field("The agent or key that stated it or wrote its text, or its record's source.")
    confirmed: bool = field("False if somebody may have said it of themselves. Stating it again confirms it.")
    record_id: ID | None = field("The record that it follows from.")
    memory_id: ID | None = field("The entry, note or turn that it was taken from.")
    quotation: str | None = field("The words that it was taken from.")
    created_at: datetime = field("When it was stored.")
    ended_by: str | None = field("The agent or key that ended it.")
    subject = related("The Bo of “Bo works at Acme”.", _Entity, lambda services: services.entities.by_ids, "subject_id")
    object = related("The Acme.", _Entity, lambda services: services.entities.by_ids, "object_id")


@strawberry.type(description="What lies within a few relations of an entity.")
class Neighbourhood:
    relations: list[Relation] = field("The nearest first.")
    truncated: bool = field("Whether the limit left some out.")

    @resolver(
        "The entity itself and those that the relations reach, the nearest first.", list[_Entity], name="entities"
    )
    @staticmethod
    async def reached(found: Parent[reading.Neighbourhood], info: Info) -> list[entities.Entity]:
        loading = [info.context.load(info.context.services.entities.by_ids, each) for each in found.entity_ids]
        return [entity for each in loading if (entity := await each)]


async def _listing(
    info: Info, entity_id: str, wanted: RelationFilter, first: int, after: str | None
) -> Listing[relations.Relation]:
    context, service = info.context, info.context.services.relations
    page = await context.load(service.of_entities, entity_id, wanted, context.window(first, after))
    return Listing(page or Slice(), lambda: context.load(service.counts, entity_id, wanted))


@strawberry.type
class Related:
    """The fields that relations add to `Entity`."""

    @resolver("Its relations, newest first. Empty without `read`.", Connection[Relation], name="relations")
    @staticmethod
    @arguments()
    async def listed(
        entity: Parent[entities.Entity], info: Info, wanted: RelationFilter, first: First = 20, after: After = None
    ) -> Listing[relations.Relation]:
        return await _listing(info, entity.id, wanted, first, after)

    @resolver("The entities and relations around it. Empty without `read`.", Neighbourhood)
    @staticmethod
    @arguments()
    async def neighbourhood(
        entity: Parent[entities.Entity],
        info: Info,
        wanted: RelationFilter,
        depth: Annotated[int, argument(f"How many relations away to go, from 1 to {DEEPEST}.")] = 2,
        limit: Annotated[int, argument(f"Of relations. {HOW_MANY}")] = 50,
    ) -> reading.Neighbourhood | None:
        return await info.context.load(info.context.services.relations.neighbourhoods, entity.id, wanted, depth, limit)


@strawberry.type
class Query:
    @resolver("An entity's relations, newest first. Needs `read`.", Connection[Relation], name="relations")
    @arguments("of")
    async def relations_of(
        self,
        info: Info,
        of: Annotated[RelationEnd, argument("The entity. Nothing is made, and an unknown one has none.")],
        wanted: RelationFilter,
        first: First = 20,
        after: After = None,
    ) -> Listing[relations.Relation]:
        entity_id = await info.context.services.relations.entity_at(info.context.caller, of)
        return await _listing(info, entity_id, wanted, first, after)

    @resolver(
        f"The relations along a shortest path between two entities, whichever way each points. Null if there is none "
        f"within {LONGEST_PATH}. Needs `read`.",
        list[Relation] | None,
    )
    @arguments("from_id", "to_id", without=["direction"])
    async def path(
        self,
        info: Info,
        from_id: Annotated[ID, argument("The entity that it starts at.")],
        to_id: Annotated[ID, argument("The one that it ends at.")],
        wanted: RelationFilter,
    ) -> list[relations.Relation] | None:
        return await info.context.services.relations.path(info.context.caller, from_id, to_id, wanted)


@strawberry.type
class Mutation:
    @resolver("States a relation. Stating it again returns the same one. Needs `write`.", Relation)
    async def relate(self, info: Info, input: Annotated[RelateInput, argument("The relation.")]) -> relations.Relation:
        return await info.context.services.relating.relate(info.context.caller, input)

    @resolver("States relations, all or nothing. An error names the item's `index`. Needs `write`.", list[Relation])
    async def relate_many(
        self, info: Info, inputs: Annotated[list[RelateInput], argument(BATCH)]
    ) -> list[relations.Relation]:
        return await info.context.services.relating.relate_many(info.context.caller, inputs)

    @resolver(
        "Says that a relation is no longer true. `asOf` still finds it. Needs `write`, and `manage` too for one that "
        "came from a record or a text.",
        Relation,
    )
    async def end_relation(
        self,
        info: Info,
        id: RelationId,
        until: Annotated[datetime | None, argument("When it stopped being true. The default is now.")] = None,
    ) -> relations.Relation:
        return await info.context.services.relating.end(info.context.caller, id, until)

    @resolver("Deletes a relation that was stated by mistake, for good, and returns its id. Needs `manage`.", ID)
    async def delete_relation(self, info: Info, id: RelationId) -> str:
        return await info.context.services.relating.delete(info.context.caller, id)
