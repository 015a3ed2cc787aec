"""Entities, the people, organizations and things that memories are about, and the records that describe them."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from kith.core.inputs import Id, Input, JsonObject, Name
from kith.core.limits import NAME_LENGTH
from kith.core.pagination import Cursor

# Raw fields and user ids are filed as records too, under sources that no caller can name. Every link from an entry
# then leads back to the record or id that it was made through, and undoing a merge can follow it.
RESERVED_SOURCES = "kith:"
FIELDS_SOURCE = "kith:fields"
USERS_SOURCE = "kith:user"


class EntityKind(StrEnum):
    PERSON = "person"
    ORGANIZATION = "organization"
    THING = "thing"


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    kind: EntityKind
    created_at: datetime
    user_ids: list[str]
    label: str | None = None
    type: str | None = None
    """A thing's, such as `project`."""

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)


@dataclass(frozen=True, slots=True)
class Record:
    """What one system knows."""

    id: str
    source_name: str
    external_id: str
    data: str
    profile: str
    entity_id: str
    confidence: float
    reasons: list[str]
    """Why it was filed there: each a stored `Reason`."""
    created_at: datetime
    updated_at: datetime
    former: bool = False
    """Whether its source has since given its id to somebody else."""

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)


class RecordChange(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


@dataclass(frozen=True, slots=True)
class Resolution:
    """Where a record was filed."""

    entity: Entity
    record_id: str
    confidence: float
    is_new: bool
    change: RecordChange
    reasons: list[str]
    redactions: int = 0


@dataclass(frozen=True, slots=True)
class Merge:
    id: str
    kept_id: str
    absorbed_id: str
    merged_by: str
    created_at: datetime
    confidence: float | None = None
    """None when somebody asked for the merge."""
    reasons: list[str] = field(default_factory=list)
    undone_at: datetime | None = None
    undone_by: str | None = None

    @property
    def undone(self) -> bool:
        return self.undone_at is not None

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)


def _not_reserved(name: str) -> str:
    if name.startswith(RESERVED_SOURCES):
        raise ValueError(f"names that start with `{RESERVED_SOURCES}` are reserved")
    return name


SourceName = Annotated[Name, AfterValidator(_not_reserved)]


class ResolveInput(Input):
    source_name: SourceName
    external_id: Id
    data: JsonObject
    kind: EntityKind | None = None
    user_id: Id | None = None
    afresh: bool = False


class EntityFilter(Input):
    q: Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH)] | None = Field(
        None,
        description="Keep those with this email address, phone number, national id, domain, user id, id or id in a "
        "source, or whose names hold the start of each of its words, in any case and accents. If there are none, a "
        "typo a word is allowed for. Needs `records`.",
    )
    kind: EntityKind | None = Field(None, description="Keep those of this kind.")
    type: Name | None = Field(None, description="Keep the things of this type, such as `project`.")


class Whom(Input):
    """An entity, by its id or by raw fields."""

    entity_id: Id | None = Field(None, description="The entity's id.")
    fields: JsonObject | None = Field(
        None, description="What you know of it, matched as `resolve` would. Nothing is made."
    )


MOST_OPEN = 5
"""An entity with this many open items gets no further near misses, so that one bad value cannot flood the queue."""


class ReviewKind(StrEnum):
    NEAR_MISS = "near_miss"
    PRESUMED_MATCH = "presumed_match"


class ReviewStatus(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    OVERTAKEN = "overtaken"


@dataclass(frozen=True, slots=True)
class Review:
    """Whether a record describes another entity. Naming the record makes the question follow merges and splits."""

    id: str
    kind: ReviewKind
    record_id: str
    other_id: str
    confidence: float
    reasons: list[str]
    created_at: datetime
    merge_id: str | None = None
    """The merge that a presumed match caused."""
    status: ReviewStatus = ReviewStatus.OPEN
    decided_at: datetime | None = None
    decided_by: str | None = None

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)


MOST_MAPPED = 500
