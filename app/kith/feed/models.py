"""The change feed, as a subscriber asks for it and reads it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pydantic import Field, PositiveFloat, PositiveInt

from kith.core.caller import Permission
from kith.core.changes import Action, Subject
from kith.core.inputs import Id, Input, Name

FOLLOWED = (Subject.ENTRY, Subject.ENTITY, Subject.NOTE)
"""The subjects that are loaded for a subscriber, and that it gets unless it names others."""
BY_ID = {
    Subject.PAGE: Permission.READ,
    Subject.AGENT: Permission.READ,
    Subject.LINE: Permission.READ,
    Subject.CONVERSATION: Permission.READ,
    Subject.REVIEW: Permission.MANAGE,
    Subject.AUDIT_EVENT: Permission.MANAGE,
    Subject.KEY: Permission.ADMIN,
}
"""The others, of which only ids are told, and what each needs."""


class FeedSettings(Input):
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
    """What decides who is told, where the thing is not looked up: its entities' ids, its agent and its audience."""

    @property
    def next(self) -> Position:
        return Position(self.seq, self.place + 1)
