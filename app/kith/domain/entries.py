"""Entries: what agents decided or found out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints

from kith.domain.inputs import Id, Input, Json, JsonObject, Moment, Name, Names, Text
from kith.domain.paging import Cursor

TITLE_LENGTH = 500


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


TYPES_EXPLAINED = (
    "decision (a choice made), investigation (research results), pattern (recurring behaviour), knowledge "
    "(background, often unlinked), intent (work announced, which lapses), expertise (what an agent is good at), task "
    "(work to do), brief (a task's context), finding (a problem), proof (evidence), goal (a lasting aim), checkpoint "
    "(progress so far), budget (an allowance), incident (something that went wrong), review (an assessment), "
    "regression (something that used to work)"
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
    id: str
    type: EntryType
    status: EntryStatus
    title: str
    author: str
    occurred_at: datetime
    created_at: datetime
    updated_at: datetime
    updated_by: str
    summary: str | None = None
    content: str | None = None
    tags: list[str] = field(default_factory=list)
    metadata: str | None = None
    """As JSON text, since a property cannot nest."""
    source_names: list[str] = field(default_factory=list)
    source_id: str | None = None
    source_type: str | None = None
    session_id: str | None = None
    task_id: str | None = None
    project: str | None = None
    redacted: list[str] = field(default_factory=list)
    """`field:count` for each field in which numbers were replaced."""
    position: int | None = None
    """Its place in its session, in the order of writing."""
    replaced_by: str | None = None
    lapses_at: datetime | None = None
    purged: bool = False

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
    """Whether this was a retry, answered from its first try's receipt."""


@dataclass(frozen=True, slots=True)
class EntryHit:
    score: float
    entry: Entry


@dataclass(frozen=True, slots=True)
class Revision:
    """An earlier wording, and the change that replaced it."""

    id: str
    entry: Entry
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
    type: EntryType | None = None
    title: Annotated[str, StringConstraints(max_length=TITLE_LENGTH)] | None = None
    summary: Text | None = None
    content: Text | None = None
    tags: Names | None = None
    metadata: Json = None
    entity_ids: Annotated[list[Id], Field(max_length=500)] | None = None
    entity_fields: JsonObject | None = None
    user_id: Id | None = None
    source_names: Names | None = None
    source_id: Id | None = None
    source_type: Name | None = None
    session_id: Id | None = None
    task_id: Id | None = None
    project: Name | None = None
    author: Name | None = None
    occurred_at: Moment | None = None


class StatusInput(Input):
    id: Id
    status: EntryStatus
    superseded_by: Id | None = None


def _frozen(values: Sequence[Any] | None) -> tuple[Any, ...] | None:
    return tuple(dict.fromkeys(values)) if values else None


class EntryFilter(Input):
    """Which entries are wanted. All of the given fields must match; an empty list counts as not given."""

    types: Annotated[Sequence[EntryType] | None, AfterValidator(_frozen)] = None
    statuses: Annotated[Sequence[EntryStatus] | None, AfterValidator(_frozen)] = None
    tags: Annotated[Annotated[Sequence[Name], Field(max_length=100)] | None, AfterValidator(_frozen)] = None
    author: Name | None = None
    entity_id: Id | None = None
    user_id: Id | None = None
    project: Name | None = None
    session_id: Id | None = None
    task_id: Id | None = None
    source_id: Id | None = None
    source_type: Name | None = None
    source_name: Name | None = None
    since: Moment | None = None
    until: Moment | None = None

    @property
    def wanted_statuses(self) -> Sequence[EntryStatus]:
        return self.statuses or CURRENT_STATUSES


class SearchInput(Input):
    query: Text
    filter: EntryFilter = EntryFilter()
    limit: int = 20
    rerank: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    key: str
    count: int


@dataclass(frozen=True, slots=True)
class EntryStats:
    total: int
    by_day: list[Tally]
    by_agent: list[Tally]
    by_type: list[Tally]
    by_status: list[Tally]


def tallies(counted: Iterable[tuple[str, int]]) -> list[Tally]:
    """The sum for each key, most first."""
    sums: Counter[str] = Counter()
    for key, count in counted:
        sums[key] += count
    return [Tally(key, count) for key, count in sorted(sums.items(), key=lambda pair: (-pair[1], pair[0]))]
