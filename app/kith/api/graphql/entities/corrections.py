"""Taking back a merge, or the filing of one record."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.entities.entities import Entity, Merge, Record
from kith.api.graphql.fields import resolver
from kith.api.graphql.inputs import argument
from kith.entities import models as entities


@strawberry.type
class Query:
    @resolver("One record, or null. Always null without `records`.", Record | None)
    async def record(self, info: Info, id: Annotated[ID, argument("The record's id.")]) -> entities.Record | None:
        return await info.context.load(info.context.services.identity.records.by_ids, id)


@strawberry.type
class Mutation:
    @resolver(
        "Gives each side of a merge its own records and entries back. Entries written since follow the record or id "
        "that they were written through. The two are never merged automatically again. Needs `manage`.",
        Merge,
    )
    async def undo_merge(self, info: Info, id: Annotated[ID, argument("The merge's id.")]) -> entities.Merge:
        return await info.context.services.identity.merges.undo(info.context.caller, id)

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
    ) -> entities.Entity | None:
        return await info.context.services.identity.records.move(info.context.caller, id, to_entity_id)
