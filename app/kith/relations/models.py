"""A relation between two entities, and what callers ask about them."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from kith.core.caller import Caller, Permission
from kith.core.fields import SERVERS, Form, Stored
from kith.core.inputs import Id, Input, JsonObject, Moment, Name
from kith.core.pagination import Cursor
from kith.core.text.contacts import normal_email
from kith.entities.contact_keys import USER
from kith.notebooks.models.readers import Reader, sight_of

WORKS_AT, REPORTS_TO, PART_OF, FAMILY = "works_at", "reports_to", "part_of", "family"
DEEPEST, LONGEST_PATH = 3, 6
"""In relations. cypher/relations/path.cypher has the second too."""


class Origin(StrEnum):
    STATED = "stated"
    RECORD = "record"
    TEXT = "text"


class Direction(StrEnum):
    OUTGOING = "outgoing"
    INCOMING = "incoming"


@dataclass(frozen=True, slots=True)
class Relation:
    id: Annotated[str, SERVERS]
    type: Annotated[str, Stored(Form.LABEL)]
    subject_id: Annotated[str, SERVERS]
    object_id: Annotated[str, SERVERS]
    subject_via: Annotated[str, SERVERS]
    object_via: Annotated[str, SERVERS]
    """The id of the record or the entity that each end was named through. An undo sends the end to where that leads."""
    origin: Origin
    stated_by: Annotated[str, SERVERS]
    created_at: datetime
    valid_from: datetime
    valid_until: datetime | None = None
    role: Annotated[str | None, Stored(Form.PROSE)] = None
    confirmed: bool = True
    """False for what somebody may have said of themselves, which brings nothing into a briefing."""
    record_id: Annotated[str | None, SERVERS] = None
    memory_id: Annotated[str | None, SERVERS] = None
    quotation: Annotated[str | None, Stored(Form.PROSE)] = None
    ended_at: datetime | None = None
    ended_by: Annotated[str | None, SERVERS] = None
    """Who asked for its end. None if its record or a later text ended it."""

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)

    def other(self, entity_id: str) -> str:
        return self.object_id if entity_id == self.subject_id else self.subject_id


class Step(NamedTuple):
    """A relation with the names of its ends, which are record data."""

    id: str
    type: str
    role: str | None
    origin: Origin
    confirmed: bool
    stated_by: str
    valid_from: datetime
    ended: datetime | None
    subject_id: str
    subject: str
    object_id: str
    object: str

    def other(self, entity_id: str) -> str:
        return self.object_id if entity_id == self.subject_id else self.subject_id

    @property
    def sentence(self) -> str:
        verb = {PART_OF: "is part of", FAMILY: "is family of"}.get(self.type, self.type.replace("_", " "))
        said = f"{self.subject} {verb} {self.object}" + (f" ({self.role})" if self.role else "")
        if self.type == FAMILY and self.role:
            said = f"{self.subject} is {self.object}'s {self.role}"
        return said + (f", until {self.ended:%Y-%m-%d}." if self.ended else ".")


class Steps(NamedTuple):
    hub: bool
    """Whether the entity has too many incoming relations to list."""
    steps: list[Step]


@dataclass(frozen=True, slots=True)
class Trail:
    """The relations that lead from an entity that a question names to another."""

    steps: tuple[Step, ...] = ()

    @property
    def id(self) -> str:
        return self.steps[-1].id

    @property
    def text(self) -> str:
        return " ".join(step.sentence for step in self.steps)


@dataclass(frozen=True, slots=True)
class Sight:
    """Which relations a caller is shown. Statements apply it through cypher/relations/_readable.cypher."""

    reader: Reader
    records: bool
    conversations: bool
    """Whether those taken from notes and turns count."""

    @classmethod
    def of(cls, caller: Caller, *, conversations: bool = True) -> Self:
        return cls(sight_of(caller), caller.may(Permission.RECORDS), conversations)

    def parameters(self) -> dict[str, object]:
        return self.reader.parameters() | {"records": self.records, "conversations": self.conversations}


def relation_type(typed: str) -> str:
    """`Works at`, `worksAt` and `WORKS_AT` are all `works_at`."""
    if not (words := re.findall(r"[^\s_-]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", typed).lower())):
        raise ValueError("must have a word in it")
    return "_".join(words)


RelationType = Annotated[str, StringConstraints(max_length=100), AfterValidator(relation_type)]


class RelationEnd(Input):
    entity_id: Id | None = Field(default=None, description="The entity's id.")
    user_id: Id | None = Field(default=None, description="Or your application's own id for the person.")
    fields: JsonObject | None = Field(
        default=None, description="Or what you know of it, as in `entityFields`. The entity is made if need be."
    )
    name: Name | None = Field(default=None, description="Or a whole name that one entity has. Needs `records`.")
    record_id: Id | None = Field(default=None, description="Or the id of one of its records, which it then follows.")

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        """REST, MCP and the command line take one string."""
        if not isinstance(given, str):
            return given
        if given.startswith(USER):
            return {"user_id": given.removeprefix(USER)}
        if given.startswith("ent_"):
            return {"entity_id": given}
        return {"fields": {"email": given}} if normal_email(given) else {"name": given}

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        if sum(value is not None for _, value in self) != 1 or self.fields == {}:
            raise ValueError("name it in exactly one way: by an entity id, a user id, fields, a name or a record id")
        return self


class RelateInput(Input):
    subject: RelationEnd = Field(description="The Bo of “Bo works at Acme”.")
    type: RelationType = Field(description="`works_at`, `reports_to`, `part_of`, `family`, or your own.")
    object: RelationEnd = Field(description="The Acme of “Bo works at Acme”.")
    role: Name | None = Field(default=None, description="What the subject is to the object, such as `sister`.")
    valid_from: Moment | None = Field(default=None, description="When it became true. The default is now.")
    valid_until: Moment | None = Field(default=None, description="When it stopped, or will stop, being true.")
    agent: Name | None = Field(default=None, description="Who says so. The default is the caller.")


class RelationFilter(Input):
    type: RelationType | None = Field(default=None, description="Only those of this type.")
    direction: Direction | None = Field(default=None, description="Only those of which it is the subject, or object.")
    as_of: Moment | None = Field(default=None, description="Those that were true then. The default is now.")
    history: bool = Field(default=False, description="Also those that have ended, or have not begun.")
