"""Relay's global object identification."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Context, Info
from kith.api.graphql.fields import BATCH, field, resolver
from kith.api.graphql.inputs import argument
from kith.core.caller import Caller, Permission

TYPES = {
    "mem": "Entry",
    "ent": "Entity",
    "rec": "Record",
    "rel": "Relation",
    "mrg": "Merge",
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


def _load(context: Context, node_id: str) -> Awaitable[object] | None:
    services = context.services
    fetchers: dict[str, Callable[[Caller, list[str]], Awaitable[Mapping[str, object]]]] = {
        "Entry": services.entries.by_ids,
        "Entity": services.entities.by_ids,
        "Record": services.identity.records.by_ids,
        "Relation": services.relations.by_ids,
        "Merge": services.identity.merges.by_ids,
        "Review": services.identity.reviews.by_ids,
        "Note": services.notebooks.reading.by_ids,
        "Conversation": services.notebooks.transcripts.by_ids,
        "Page": services.pages.reading.by_ids,
    }
    fetch = fetchers.get(_type_of(node_id))
    return context.load(fetch, node_id) if fetch else None


def _type_of(node_id: str) -> str:
    return TYPES.get(node_id.partition("_")[0], "")


@strawberry.type
class Query:
    @resolver("One thing of any kind by its id, or null. It needs what that kind's own query needs.", Node | None)
    async def node(self, info: Info, id: Annotated[ID, argument("Its id.")]) -> object:
        caller, services = info.context.caller, info.context.services
        match _type_of(id):
            case "Entry":
                return await services.entries.get(caller, id)
            case "Entity":
                return await services.entities.get(caller, id)
            case "Review":
                return await services.identity.reviews.get(caller, id)
            case "Note":
                return await services.notebooks.reading.get(caller, id)
            case "Conversation":
                return await services.notebooks.transcripts.get(caller, id)
        return await loading if (loading := _load(info.context, id)) else None

    @resolver("Those of these things that exist and that the key may read, in order.", list[Node])
    async def nodes(self, info: Info, ids: Annotated[list[ID], argument(f"Their ids. {BATCH}")]) -> list[object]:
        if not info.context.caller.may(Permission.READ):
            ids = [each for each in ids if _type_of(each) == "Review"]
        info.context.services.limits.check_batch(len(ids), "ids")
        found = await asyncio.gather(*filter(None, (_load(info.context, each) for each in ids)))
        return [each for each in found if each]
