"""What the change feed records: which things a commit touched, by id and never by content."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt

from kith.domain.ids import token
from kith.domain.inputs import Id, Input, Name


class Subject(StrEnum):
    ORGANIZATION = "organization"
    KEY = "key"
    ENTRY = "entry"
    ENTITY = "entity"
    RECORD = "record"
    MERGE = "merge"
    REVIEW = "review"
    SOURCE = "source"
    AGENT = "agent"
    LINE = "line"
    CONVERSATION = "conversation"
    NOTE = "note"
    PAGE = "page"


class Action(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    DELETED = "deleted"


FOLLOWED = (Subject.ENTRY, Subject.ENTITY, Subject.NOTE)
"""The subjects that a subscriber can ask for."""


class FeedSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    keep_hours: float = Field(default=72, gt=0, le=24 * 36500)
    subscriptions: PositiveInt = 200
    """For one key on one gateway."""
    stall_seconds: PositiveFloat = 30
    """How long a subscriber may leave a message untaken."""


class ChangeFilter(Input):
    subjects: list[Subject] | None = None
    entity_id: Id | None = None
    agent: Name | None = None


class Position(NamedTuple):
    """A place in the feed: a commit's number, and how many of its changes come before."""

    seq: int
    place: int = 0


@dataclass(frozen=True, slots=True)
class Recorded:
    seq: int
    place: int
    at: datetime
    subject: Subject
    action: Action
    id: str
    marks: frozenset[str]
    """What can no longer be looked up once a thing is deleted: its entities' ids, its agent and its audience."""

    @property
    def next(self) -> Position:
        return Position(self.seq, self.place + 1)


def agent_mark(org: str, agent: str) -> str:
    return token(org, "agent", agent)


def audience_mark(org: str, audience: str) -> str:
    return token(org, "audience", audience)
