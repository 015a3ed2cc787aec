"""Agents, and the lines that tell them what to notice."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import Field, PositiveInt, StringConstraints

from kith.core.errors import Forbidden
from kith.core.fields import Form, Stored
from kith.core.inputs import Id, Input, Name, Words
from kith.ml.noticing import Cue, LineSubject

PLATFORM_AGENTS = ("analyst", "architect")

STARTER_LINES = (
    "Their name",
    "Their job",
    "Where they live",
    "Their family members",
    "Their pets",
    "Their diet",
    "Their allergies",
    "What they do for fun",
    "Their preferences",
    "What they are planning to do",
)
"""What an agent that has never had lines notices in a conversation that is added whole."""


class NotebookBounds(Input):
    lines: PositiveInt = 20
    line_length: PositiveInt = 300
    reread: PositiveInt = 20
    remember_always: PositiveInt = 5


@dataclass(frozen=True, slots=True)
class Agent:
    name: str
    memory_enabled: bool = True
    had_lines: bool = False
    shared: bool = False
    """Whether the organization's other agents find its notes and turns in their searches and briefings."""


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    agent: str
    text: Annotated[str, Stored(Form.PROSE, redacted=True)]
    about: LineSubject
    created_at: datetime
    question: Annotated[str | None, Stored(Form.PROSE, redacted=True)] = None
    """What the Analyst sorts its notes by, while it is counted."""
    answers: Annotated[list[str] | None, Stored(Form.PROSE, redacted=True)] = None
    sorting: int = 0
    """Goes up when the question or its answers change. A note that was sorted under another number is unsorted."""
    sort_at: datetime | None = None
    """When a worker should next sort its notes."""

    def repeats(self, other: "Line") -> bool:
        """Whether another line has its subject and its words, whatever their case, spacing and closing mark."""
        own, others = (each.text.casefold().rstrip(".?!").split() for each in (self, other))
        return (self.about, own) == (other.about, others)

    def cue(self) -> Cue:
        return Cue(self.id, self.text, self.about)


def check_not_platform(agent: str) -> None:
    if agent in PLATFORM_AGENTS:
        raise Forbidden(f"`{agent}` is a platform agent: its lines and its switch cannot be changed.")


class AgentInput(Input):
    agent: Name | None = Field(default=None, description="The agent's name. The default is the caller's own.")


class SwitchInput(AgentInput):
    enabled: bool = Field(description="Off keeps the existing notes.")


class SharingInput(AgentInput):
    shared: bool = Field(description="Whether other agents' searches and briefings cover its notebook.")


class AddLineInput(AgentInput):
    text: Words = Field(description="Plain words, such as `Their allergies`: by default at most 300 characters.")
    about: LineSubject = Field(description="Whom its notes are about: the person who calls, or the business.")


class RewordLineInput(Input):
    id: Id = Field(description="The line's id.")
    text: Words | None = Field(default=None, description="Its new words.")
    about: LineSubject | None = Field(default=None, description="Its new subject.")


class CountLineInput(Input):
    id: Id = Field(description="The line's id.")
    question: Name = Field(description="Such as `How did they hear of us?`.")
    answers: Annotated[list[Annotated[Name, StringConstraints(max_length=100)]], Field(max_length=20)] | None = Field(
        default=None, description="At most 20. Without them, like notes are grouped."
    )


class MoveNoteInput(Input):
    id: Id = Field(description="The note's id.")
    line_id: Id = Field(description="The id of a counted line that it answers.")
    answer: Name = Field(description="One of that line's named answers, or `Other`.")
