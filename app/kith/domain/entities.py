"""Entities, the people and organizations that memories are about, and the records that describe them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pydantic import field_validator

from kith.domain.inputs import Id, Input, JsonObject, Name

# Raw fields and user ids are filed as records too, under sources that no caller can name. Every link from an entry
# then leads back to the record or id that it was made through, and undoing a merge can follow it.
RESERVED_SOURCES = "kith:"
FIELDS_SOURCE = "kith:fields"
USERS_SOURCE = "kith:user"


class EntityKind(StrEnum):
    PERSON = "person"
    ORGANIZATION = "organization"


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    kind: EntityKind
    created_at: datetime
    user_ids: list[str]
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Resolution:
    """Where a record was filed."""

    entity: Entity
    record_id: str
    confidence: float
    is_new: bool


@dataclass(frozen=True, slots=True)
class Merge:
    id: str
    kept_id: str
    absorbed_id: str
    merged_by: str
    created_at: datetime
    confidence: float | None = None
    """None when somebody asked for the merge."""
    undone: bool = False


class ResolveInput(Input):
    source_name: Name
    external_id: Id
    data: JsonObject
    kind: EntityKind | None = None
    user_id: Id | None = None

    @field_validator("source_name")
    @classmethod
    def _not_reserved(cls, name: str) -> str:
        if name.startswith(RESERVED_SOURCES):
            raise ValueError(f"names that start with `{RESERVED_SOURCES}` are reserved")
        return name


class Whom(Input):
    """An entity, by its id or by raw fields."""

    entity_id: Id | None = None
    fields: JsonObject | None = None
