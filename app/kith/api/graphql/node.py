"""Relay's global object identification."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import argument

TYPES = {
    "mem": "Entry",
    "ent": "Entity",
    "rec": "Record",
    "rel": "Relation",
    "rvw": "Review",
    "note": "Note",
    "con": "Conversation",
    "pag": "Page",
}
"""By the prefixes of their ids."""


@strawberry.interface(description="Something that `node` fetches by its id alone.")
class Node:
    id: ID = field("Its id.")

    @staticmethod
    def resolve_type(value: "Node", *_: object) -> str:
        return TYPES[value.id.partition("_")[0]]

    @staticmethod
    def is_type_of(*_: object) -> bool:
        """Resolvers return the features' own classes, where Strawberry would expect its."""
        return True


@strawberry.type
class Query:
    @resolver("One thing of any kind by its id, or null. It needs what that kind's own query needs.", Node | None)
    async def node(self, info: Info, id: Annotated[ID, argument("Its id.")]) -> object:
        context, services = info.context, info.context.services
        match TYPES.get(id.partition("_")[0]):
            case "Entry":
                return await services.entries.get(context.caller, id)
            case "Entity":
                return await services.entities.get(context.caller, id)
            case "Record":
                return await context.load(services.identity.records.by_ids, id)
            case "Relation":
                return await context.load(services.relations.by_ids, id)
            case "Review":
                return await services.identity.reviews.get(context.caller, id)
            case "Note":
                return await services.notebooks.reading.get(context.caller, id)
            case "Conversation":
                return await services.notebooks.transcripts.get(context.caller, id)
            case "Page":
                return await context.load(services.pages.reading.by_ids, id)
        return None
