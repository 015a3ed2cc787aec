"""Entries: what agents decided or found out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints
from pydantic_core import from_json

from kith.core.counts import Tally
from kith.core.fields import SERVERS, Form, Stored
from kith.core.ids import token
from kith.core.inputs import Id, Input, Json, JsonObject, LocalMoment, Name, Names, Text, TimeZone, in_zone, to_json
from kith.core.pagination import Cursor

TITLE_LENGTH = 500
FILTERED_VALUES = 250
"""An entry can be filtered on this many of its metadata's values, the least nested first."""
_WORDING = Stored(Form.SEARCHED, redacted=True, purged=True)


class EntryType(StrEnum):
    DECISION = "decision"
    INVESTIGATION = "investigation"
    PATTERN = "pattern"
    KNOWLEDGE = "knowledge"
    INTENT = "intent"
    EXPERTISE = "expertise"
    TASK = "task"
    BRIEF = "brief"
    FINDING = "finding"
    PROOF = "proof"
    GOAL = "goal"
    CHECKPOINT = "checkpoint"
    BUDGET = "budget"
    INCIDENT = "incident"
    REVIEW = "review"
    REGRESSION = "regression"
    FACT = "fact"
    PREFERENCE = "preference"


TYPES_EXPLAINED = (
    "decision (a choice made), investigation (research results), pattern (recurring behaviour), knowledge "
    "(background, often unlinked), intent (work announced, which lapses), expertise (what an agent is good at), task "
    "(work to do), brief (a task's context), finding (a problem), proof (evidence), goal (a lasting aim), checkpoint "
    "(progress so far), budget (an allowance), incident (something that went wrong), review (an assessment), "
    "regression (something that used to work), fact (something true of somebody), "
    "preference (how somebody wants things)"
)


class EntryStatus(StrEnum):
    ACTIVE = "active"
    SUPERSEDED = "superseded"
    RESOLVED = "resolved"
    ARCHIVED = "archived"
    LAPSED = "lapsed"
    """Never stored: it is how an active intent reads once its time is up."""


CURRENT_STATUSES = (EntryStatus.ACTIVE, EntryStatus.SUPERSEDED, EntryStatus.RESOLVED)


@dataclass(frozen=True, slots=True)
class Entry:
    id: Annotated[str, SERVERS]
    type: EntryType
    status: EntryStatus
    title: Annotated[str, _WORDING]
    author: Annotated[str, Stored(None, facet="author")]
    occurred_at: datetime
    created_at: datetime
    updated_at: datetime
    updated_by: Annotated[str, SERVERS]
    summary: Annotated[str | None, _WORDING] = None
    content: Annotated[str | None, _WORDING] = None
    tags: Annotated[list[str], Stored(Form.SEARCHED, redacted=True, purged=True, mark="tag")] = field(
        default_factory=list
    )
    metadata: Annotated[str | None, Stored(Form.JSON, redacted=True, purged=True)] = None
    """As JSON text, since a property cannot nest."""
    metadata_terms: Annotated[list[str], Stored(None, purged=True, mark="metadata")] = field(default_factory=list)
    source_names: Annotated[
        list[str], Stored(Form.LABEL, redacted=True, purged=True, mark="source", filter="source_name")
    ] = field(default_factory=list)
    source_id: Annotated[str | None, Stored(Form.LABEL, purged=True, facet="source")] = None
    source_type: Annotated[str | None, Stored(Form.LABEL, facet="source_type")] = None
    session_id: Annotated[str | None, Stored(Form.LABEL, facet="session")] = None
    task_id: Annotated[str | None, Stored(Form.LABEL, facet="task")] = None
    project: Annotated[str | None, Stored(Form.LABEL, facet="project")] = None
    user_key: Annotated[str | None, SERVERS] = None
    """The key of the record of the user id that it was written with. Each user has source ids of their own."""
    redacted: Annotated[list[str], Stored(None, purged=True)] = field(default_factory=list)
    """`field:count` for each field in which numbers were replaced."""
    position: int | None = None
    """Its place in its session, in the order of writing."""
    replaced_by: Annotated[str | None, SERVERS] = None
    lapses_at: datetime | None = None
    purged: bool = False
    about_erased: bool | None = None
    """Set once a person whom it was about has been erased. That must not make it a company's own, or nobody's."""
    time_zone: Annotated[str | None, SERVERS] = None

    @property
    def redactions(self) -> int:
        return sum(int(tally.partition(":")[2]) for tally in self.redacted)

    def cursor(self) -> Cursor:
        return Cursor(self.occurred_at, self.id)


@dataclass(frozen=True, slots=True)
class Memorized:
    entry: Entry
    created: bool
    changed: bool
    """False when the call repeated what was already stored."""
    repeated: bool = False
    """Whether this was a retry, answered from its first try's idempotency record."""


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryVersion(Entry):
    """An entry as it stood."""

    revision_id: str


@dataclass(frozen=True, slots=True)
class Revision:
    """An earlier wording, and the change that replaced it."""

    id: str
    entry: EntryVersion
    replaced_at: datetime
    replaced_by: str

    def cursor(self) -> Cursor:
        return Cursor(self.replaced_at, self.id)


@dataclass(frozen=True, slots=True)
class StatusChange:
    status: EntryStatus
    by: str
    at: datetime


class MemorizeInput(Input):
    type: EntryType | None = Field(default=None, description=f"What kind of thing it says: {TYPES_EXPLAINED}.")
    title: Annotated[str, StringConstraints(max_length=TITLE_LENGTH)] | None = Field(
        default=None, description="One line, at most 500 characters. The default is the start of the content."
    )
    summary: Text | None = Field(default=None, description="A short form of the content.")
    content: Text | None = Field(default=None, description="The text. Any part of it can be found by search.")
    tags: Names | None = Field(
        default=None, description="At most 100, compared exactly. They can be searched and filtered on."
    )
    metadata: Json = Field(
        default=None, description="Any JSON, nested at most 64 deep. It can be filtered on, and is not searched."
    )
    entity_ids: Annotated[list[Id], Field(max_length=500)] | None = Field(
        default=None, description="The ids of the people or organizations that it is about."
    )
    entity_fields: JsonObject | None = Field(
        default=None, description='Whom it is about, such as {"email": "bo@acme.test"}: resolved as a record would be.'
    )
    user_id: Id | None = Field(default=None, description="Your application's own id for the person it is about.")
    source_names: Names | None = Field(default=None, description="The systems that it draws on, at most 100.")
    source_id: Id | None = Field(
        default=None,
        description="Your own id for it. The same one again, for the same project and user, updates the entry.",
    )
    source_type: Name | None = Field(default=None, description="What it came from, such as `email` or `commit`.")
    session_id: Id | None = Field(default=None, description="Its conversation or run.")
    task_id: Id | None = Field(default=None, description="The task that it belongs to.")
    project: Name | None = Field(default=None, description="The project that it belongs to.")
    author: Name | None = Field(default=None, description="The agent that writes. The default is the caller's own.")
    occurred_at: LocalMoment | None = Field(
        default=None, description="When it happened. The default is now; without an offset it is in its time zone."
    )
    time_zone: TimeZone | None = Field(
        default=None,
        description="Such as Europe/Dublin, for words like `yesterday`. The default is the organization's.",
    )


class RelinkInput(Input):
    id: Id = Field(description="The entry's id.")
    from_entity_id: Id | None = Field(default=None, description="An entity that it is no longer to be about.")
    to_entity_id: Id | None = Field(default=None, description="An entity that it is to be about.")


class StatusInput(Input):
    id: Id = Field(description="The entry's id.")
    status: EntryStatus = Field(description="The new status. `lapsed` cannot be set: an intent lapses by itself.")
    superseded_by: Id | None = Field(
        default=None, description="With `superseded`, the id of the entry that replaces it."
    )


def _frozen(values: Sequence[Any] | None) -> tuple[Any, ...] | None:
    return tuple(dict.fromkeys(values)) if values else None


def metadata_terms(metadata: Any) -> list[str]:
    """A token for each value with the names that lead to it. An item of a list counts as that list's value."""
    found: list[str] = []
    level: list[Any] = [((), metadata)] if isinstance(metadata, dict) else []
    while level and len(found) < FILTERED_VALUES:
        deeper: list[Any] = []
        for path, value in level:
            if isinstance(value, dict):
                deeper += [((*path, name), inner) for name, inner in value.items()]
            elif isinstance(value, list):
                deeper += [(path, inner) for inner in value]
            else:
                found.append(
                    token(*path, to_json(int(value) if isinstance(value, float) and value % 1 == 0 else value))
                )
        level = deeper
    return list(dict.fromkeys(found[:FILTERED_VALUES]))


def _decoded(given: Any) -> Any:
    """A URL's query has it as text."""
    return from_json(given) if isinstance(given, str) else given


def _filterable(metadata: dict[str, Any] | None) -> dict[str, Any] | None:
    if (metadata and not all(0 < len(metadata_terms({"": value})) <= 10 for value in metadata.values())) or len(
        metadata or ()
    ) > 20:
        raise ValueError("must have at most 20 members, each with 1 to 10 values")
    return metadata or None


class EntryFilter(Input):
    """Which entries are wanted. All of the given fields must match; an empty list counts as not given."""

    types: Annotated[Sequence[EntryType] | None, AfterValidator(_frozen)] = Field(
        default=None, description="Any of these types."
    )
    statuses: Annotated[Sequence[EntryStatus] | None, AfterValidator(_frozen)] = Field(
        default=None, description="Any of these. The default is all but archived and lapsed."
    )
    tags: Annotated[Annotated[Sequence[Name], Field(max_length=100)] | None, AfterValidator(_frozen)] = Field(
        default=None, description="All of these tags."
    )
    author: Name | None = Field(default=None, description="First written by this agent.")
    entity_id: Id | None = Field(default=None, description="About this entity.")
    user_id: Id | None = Field(default=None, description="About the person with this id in your application.")
    project: Name | None = Field(default=None, description="In this project.")
    session_id: Id | None = Field(default=None, description="In this session.")
    task_id: Id | None = Field(default=None, description="For this task.")
    source_id: Id | None = Field(default=None, description="With this source id.")
    source_type: Name | None = Field(default=None, description="With this source type.")
    source_name: Name | None = Field(default=None, description="With this among its source names.")
    metadata: Annotated[JsonObject | None, BeforeValidator(_decoded), AfterValidator(_filterable)] = Field(
        default=None, description='With all of these values in its metadata, such as {"plan": "pro"}.'
    )
    since: LocalMoment | None = Field(default=None, description="Occurred at or after this time.")
    until: LocalMoment | None = Field(default=None, description="Occurred before this time.")

    def in_zone(self, name: str | None) -> Self:
        """With the times that have no offset read in this time zone."""
        times = {key: in_zone(at, name, key) for key, at in (("since", self.since), ("until", self.until)) if at}
        return self.model_copy(update=times) if times else self

    @property
    def wanted_statuses(self) -> Sequence[EntryStatus]:
        return self.statuses or CURRENT_STATUSES

    @property
    def metadata_terms(self) -> list[str]:
        return metadata_terms(self.metadata)

    def __hash__(self) -> int:
        return hash((*(value for name, value in self if name != "metadata"), *self.metadata_terms))


class SearchInput(Input):
    query: Text = Field(description="A question or some words. Nothing in it is an operator.")
    filter: EntryFilter = EntryFilter()
    limit: int = Field(default=20, description="How many to return: at most 100, unless the server allows more.")
    rerank: bool = Field(default=False, description="Spend a cross-encoder on the best candidates: better, but slower.")


@dataclass(frozen=True, slots=True)
class EntryStats:
    total: int
    by_day: list[Tally]
    by_agent: list[Tally]
    by_type: list[Tally]
    by_status: list[Tally]
