"""Relations between entities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NotRequired, TypedDict, Unpack

from kith_client._internal.operations import Listing, lookup, mutation
from kith_client._internal.shapes import wire
from kith_client._internal.steps import Calls, Mode, Steps, call
from kith_client.errors import Invalid


class RelationEnd(TypedDict, total=False):
    """An entity, named in one of these ways. A string stands for its id, or else its name."""

    entity_id: str
    user_id: str
    fields: Mapping[str, Any]
    name: str
    record_id: str


class RelationFields(TypedDict):
    """What else can be said of a relation."""

    role: NotRequired[str | None]
    valid_from: NotRequired[datetime | None]
    valid_until: NotRequired[datetime | None]


class RelationInput(RelationFields):
    """One relation of a batch."""

    subject: str | RelationEnd
    type: str
    object: str | RelationEnd


class RelationFilter(TypedDict, total=False):
    """Without `as_of` or `history`, those that are true now."""

    type: str | None
    as_of: datetime | None
    history: bool


@dataclass(frozen=True, slots=True)
class Related:
    """An entity at one end of a relation. Its label is None without `records`."""

    id: str
    label: str | None


@dataclass(frozen=True, slots=True)
class Relation:
    """How one entity, the subject, is or was related to another."""

    id: str
    subject: Related
    type: str
    object: Related
    role: str | None
    valid_from: datetime
    valid_until: datetime | None
    origin: Literal["stated", "record", "text"]
    stated_by: str
    confirmed: bool
    record_id: str | None
    memory_id: str | None
    quotation: str | None


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    """What lies within a few relations of an entity, the nearest first."""

    entities: list[Related]
    relations: list[Relation]
    truncated: bool


_FILTER = "type: String, asOf: DateTime, history: Boolean"
_RELATE = mutation("relate(input: RelateInput!)", Relation)
_RELATE_MANY = mutation("relateMany(inputs: [RelateInput!]!)", list[Relation])
_END = mutation("endRelation(id: ID!, until: DateTime)", Relation)
_DELETE = mutation("deleteRelation(id: ID!)", str)
_OF = Listing(f"relations(of: RelationEnd!, direction: RelationDirection, {_FILTER})", Relation)
_AROUND = lookup(f"entity(id: ID!).neighbourhood(depth: Int, limit: Int, {_FILTER})", Neighbourhood)
_PATH = lookup(f"path(fromId: ID!, toId: ID!, {_FILTER})", list[Relation])


def _end(end: str | RelationEnd, field: str) -> dict[str, Any]:
    if isinstance(end, str):
        return {"entityId" if end.startswith("ent_") else "name": end}
    if not isinstance(end, Mapping):
        raise Invalid(f"`{field}` must be an id, a name, or a dict such as {{'user_id': 'u1'}}.", field=field)
    return wire(end)


def _input(given: RelationInput) -> dict[str, Any]:
    ends = {side: _end(given.get(side), side) for side in ("subject", "object")}  # type: ignore[arg-type]
    return wire(given) | ends | {"type": given.get("type")}


class Relations(Calls[Mode]):
    @call
    def relate(
        self, subject: str | RelationEnd, type: str, object: str | RelationEnd, **fields: Unpack[RelationFields]
    ) -> Steps[Relation]:
        """State a relation. Stating it again returns the same one."""
        return _RELATE(input=_input({"subject": subject, "type": type, "object": object, **fields}))

    @call
    def relate_many(self, relations: Sequence[RelationInput]) -> Steps[list[Relation]]:
        """State up to 500 relations, all or nothing."""
        return _RELATE_MANY(inputs=[_input(each) for each in relations])

    @call
    def end(self, id: str, until: datetime | None = None) -> Steps[Relation]:
        """Say that it is no longer true. `as_of` still finds it."""
        return _END(id=id, until=until)

    @call
    def delete(self, id: str) -> Steps[None]:
        """Delete one that was stated by mistake, for good. Needs `manage`."""
        yield from _DELETE(id=id)

    @call
    def of(
        self,
        entity: str | RelationEnd,
        *,
        direction: Literal["outgoing", "incoming"] | None = None,
        limit: int | None = None,
        **wanted: Unpack[RelationFilter],
    ) -> Steps[list[Relation]]:
        """An entity's relations, newest first. It creates nothing."""
        return _OF(limit, of=_end(entity, "entity"), direction=direction, **wanted)

    @call
    def neighbourhood(
        self, entity_id: str, depth: int = 2, *, limit: int = 50, **wanted: Unpack[RelationFilter]
    ) -> Steps[Neighbourhood | None]:
        """The entities and relations up to `depth` relations away, which is at most 3."""
        return _AROUND(id=entity_id, depth=depth, limit=limit, **wanted)

    @call
    def path(self, from_id: str, to_id: str, **wanted: Unpack[RelationFilter]) -> Steps[list[Relation] | None]:
        """The relations along a shortest path, or None if there is none within 6."""
        return _PATH(from_id=from_id, to_id=to_id, **wanted)
