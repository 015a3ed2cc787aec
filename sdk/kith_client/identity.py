"""Entity resolution: records, the entities that they resolve to, and corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from kith_client._internal.operations import Listing, lookup, mutation
from kith_client._internal.scope import refuse_none
from kith_client._internal.shapes import At, wire
from kith_client._internal.steps import Calls, Mode, Steps, call
from kith_client.entries import Entry

EntityKind = Literal["person", "organization", "thing"]
ReviewStatus = Literal["open", "accepted", "rejected", "overtaken"]
MatchField = Literal[
    "email", "phone", "national_id", "name", "first_name", "middle_name", "last_name", "suffix", "gender",
    "birth_date", "address", "street_number", "unit", "postcode", "city", "company", "domain", "works_at", "reports_to",
    "part_of",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Entity:
    """A person, an organization or a thing. Its label, fields and contact keys are empty without `records`."""

    id: str
    kind: EntityKind
    label: str | None
    user_ids: list[str]
    fields: dict[str, Any] | None
    contact_keys: list[str]
    created_at: datetime
    type: str | None = None
    """A thing's, such as `project`."""


@dataclass(frozen=True, slots=True)
class Reason:
    """How one field counted for or against a match."""

    field: MatchField
    value: str
    other: str
    agreement: Literal["same", "similar", "partial", "different"]
    weight: float


@dataclass(frozen=True, slots=True)
class Record:
    """What one system knows of an entity."""

    id: str
    source_name: str
    external_id: str
    data: dict[str, Any]
    confidence: float
    reasons: list[Reason]


@dataclass(frozen=True, slots=True)
class Filed:
    """Where a record was filed."""

    entity_id: Annotated[str, At("entity.id")]
    confidence: float
    is_new: bool
    record_id: str
    change: Literal["created", "updated", "unchanged"]
    redactions: int
    """How many sensitive numbers were replaced in its data."""


@dataclass(frozen=True, slots=True)
class Resolution(Filed):
    """Where a record was filed, with that entity's newest 50 entries."""

    entries: Annotated[list[Entry], At("entity.entries.nodes")]


@dataclass(frozen=True, slots=True)
class Merge:
    """Two entities that were made one."""

    id: str
    kept_id: Annotated[str, At("kept.id")]
    absorbed_id: str
    merged_by: str
    confidence: float | None
    reasons: list[Reason]
    undone: bool
    created_at: datetime


@dataclass(frozen=True, slots=True)
class Review:
    """A question for a person: are these two the same?"""

    id: str
    kind: Literal["near_miss", "presumed_match"]
    status: ReviewStatus
    confidence: float
    reasons: list[Reason]
    record: Record | None
    entity_id: Annotated[str | None, At("entity.id")]
    other_id: Annotated[str | None, At("other.id")]
    merge_id: str | None
    created_at: datetime


class RecordInput(TypedDict):
    """One record of a batch."""

    source_name: str
    external_id: str
    data: Mapping[str, Any]
    kind: NotRequired[EntityKind | None]
    user_id: NotRequired[str]
    afresh: NotRequired[bool]


_RESOLVE_MANY = mutation("resolveMany(inputs: [ResolveInput!]!)", list[Filed])
_DECLARE_SOURCE = mutation("declareSource(input: SourceInput!).name", str)
_ENTITY = lookup("entity(id: ID!)", Entity)
_ENTITIES = Listing("entities(q: String, kind: EntityKind, type: String)", Entity)
_RECORDS = Listing("entity(id: ID!).records", Record)
_MERGES = Listing("entity(id: ID!).merges", Merge)
_REVIEWS = Listing("reviews(status: ReviewStatus!)", Review)
_MERGE = mutation("mergeEntities(keepId: ID!, absorbId: ID!)", Merge)
_UNDO = mutation("undoMerge(id: ID!)", Merge)
_MOVE = mutation("moveRecord(id: ID!, toEntityId: ID)", Entity)
_ACCEPT = mutation("acceptReview(id: ID!)", Review)
_REJECT = mutation("rejectReview(id: ID!)", Review)


class Identity(Calls[Mode]):
    @call
    def resolve_many(self, records: Sequence[RecordInput]) -> Steps[list[Filed]]:
        """File up to 500 records in order, all or nothing."""
        for each in records:
            refuse_none(each)
        return _RESOLVE_MANY(inputs=[wire(each) for each in records])

    @call
    def declare_source(
        self, name: str, mapping: Mapping[str, MatchField | None], *, kind: EntityKind | None = None
    ) -> Steps[None]:
        """Say which field each of a source's keys is. None keeps a key out of matching."""
        keys = [wire({"key": key, "field": field}) for key, field in mapping.items()]
        yield from _DECLARE_SOURCE(input=wire({"name": name, "kind": kind, "mapping": keys}))

    @call
    def entity(self, id: str) -> Steps[Entity | None]:
        """The entity with this id, or the one that absorbed it, or None."""
        return _ENTITY(id=id)

    @call
    def entities(
        self, q: str | None = None, *, kind: EntityKind | None = None, type: str | None = None, limit: int | None = 20
    ) -> Steps[list[Entity]]:
        """The entities, or those that a name, an address or a number finds."""
        return _ENTITIES(limit, q=q, kind=kind, type=type)

    @call
    def records(self, entity_id: str, *, limit: int | None = None) -> Steps[list[Record]]:
        """An entity's records. Needs `records`."""
        return _RECORDS(limit, id=entity_id)

    @call
    def merges(self, entity_id: str, *, limit: int | None = None) -> Steps[list[Merge]]:
        """The merges that made an entity. Needs `records`."""
        return _MERGES(limit, id=entity_id)

    @call
    def merge(self, keep_id: str, absorb_id: str) -> Steps[Merge]:
        """Make two entities one. The absorbed id keeps working. Needs `manage`."""
        return _MERGE(keep_id=keep_id, absorb_id=absorb_id)

    @call
    def undo_merge(self, merge_id: str) -> Steps[Merge]:
        """Give each side its own records and entries back. Needs `manage`."""
        return _UNDO(id=merge_id)

    @call
    def move_record(self, record_id: str, to_entity_id: str | None = None) -> Steps[Entity]:
        """Move a wrongly filed record to another entity, or else to a new one. Needs `manage`."""
        return _MOVE(id=record_id, to_entity_id=to_entity_id)

    @call
    def reviews(self, status: ReviewStatus = "open", *, limit: int | None = 20) -> Steps[list[Review]]:
        """The review queue. Needs `manage`."""
        return _REVIEWS(limit, status=status)

    @call
    def accept_review(self, id: str) -> Steps[Review]:
        """Say that the two are one. Needs `manage`."""
        return _ACCEPT(id=id)

    @call
    def reject_review(self, id: str) -> Steps[Review]:
        """Say that the two are different, for good. Needs `manage`."""
        return _REJECT(id=id)
