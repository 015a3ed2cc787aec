"""Conversations: what was reread, what was said, and how noticing went."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from kith.core.errors import Conflict
from kith.core.fields import Form, Stored
from kith.core.ids import token
from kith.core.inputs import Id, Input, Name, TimeZone
from kith.core.organization import Organization
from kith.core.pagination import Cursor
from kith.notebooks.models.agents import AgentInput
from kith.notebooks.models.notes import Note, NoteScope
from kith.notebooks.models.readers import CONTACT_KEY, NotebookFilter
from kith.notebooks.models.turns import MOST_TURNS, StoredTurn, TurnInput, When
from kith.notebooks.sessions import Session


class NoticingState(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"
    OFF = "off"


class Outcome(StrEnum):
    """Why a conversation noted nothing."""

    MEMORY_OFF = "The agent's memory was off when the conversation started."
    NOT_ENTITLED = "The organization was not entitled to notebooks when the conversation ended."
    NO_LINES = "The agent has no lines, so there was nothing to listen for."
    NO_TURNS = "Nothing was said."
    UNIDENTIFIED = "The caller was not identified, so nothing could be noted about them."
    FORGOTTEN = "What was said had been forgotten before it could be noted."
    RESENT = "Every turn had been sent before, so nothing was stored."
    KNOWN = "Everything that answered a line had been noted before."
    NO_ANSWER = "Nothing that was said answers a line."


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str
    agent: str
    session_key: Annotated[str, Stored(Form.LABEL)]
    audience: str
    identified: bool
    """Whether the contact key is known to be the caller's own."""
    noticing: NoticingState
    started_at: datetime
    contact_key: str | None = None
    ended_at: datetime | None = None
    turn_count: int = 0
    characters: int = 0
    redactions: int = 0
    transcript_expired: bool = False
    card_awaited: int = 0
    """For how many more turns a number is taken for a piece of a card."""
    reason: str | None = None
    """Why it noted nothing, or why its last attempt failed."""
    holders: list[str] | None = None
    set_aside: bool = False
    """`key_holders` explains these two."""
    searchable: bool = False
    """Whether its turns are memories, apart from those that were withdrawn."""
    occurred_at: datetime | None = None
    time_zone: str | None = None

    # A conversation is also its own noticing job.
    due_at: datetime | None = None
    """When a worker should next take it: after idling, at its end, when a lease runs out, or to try again."""
    lease: str | None = None
    attempts: int = 0
    noticed_turns: int = 0
    """This many opening turns were noticed before it was continued."""
    forgotten_turns: int = 0
    """Nothing may be noted from this many opening turns, because the person was forgotten after them."""
    vetoes: list[str] = field(default_factory=list)
    """`MARK:TURNS` for the notes that were deleted while it waited: their `veto_marks`, and its turns until then."""

    def cursor(self) -> Cursor:
        return Cursor(self.started_at, self.id)

    def session(self, organization: Organization, *, unnamed_too: bool = False) -> Session | None:
        """One that was given no session key has none, until it is continued by its default key."""
        named = self.contact_key and (unnamed_too or self.session_key != self.id)
        secret = organization.session_secret
        return Session(secret, self.agent, self.contact_key or "", self.session_key) if named else None

    def still_open(self) -> "Conversation":
        if self.ended_at:
            raise Conflict("This conversation has ended. Start another.")
        return self

    def ended(self, moment: datetime) -> "Conversation":
        """A job that is under way keeps its lease, and finds the later turns when it is done."""
        due_at = (self.due_at if self.lease else moment) if self.noticing is NoticingState.PENDING else None
        return replace(self, ended_at=moment, due_at=due_at)

    def reopened(self) -> "Conversation":
        """Ready for more turns, which are noticed in their turn."""
        if self.noticing in (NoticingState.PENDING, NoticingState.OFF):
            return self
        noticed = self.turn_count if self.noticing is NoticingState.DONE else self.noticed_turns
        return replace(self, noticing=NoticingState.PENDING, noticed_turns=noticed, attempts=0, reason=None)

    def filed(self, turn: StoredTurn) -> StoredTurn:
        """One of its turns, with the copies by which search finds it or, if it is not to be found, without them."""
        if not self.searchable or turn.withdrawn:
            return turn.unsearchable()
        person = self.contact_key if self.identified and not self.set_aside else None
        return replace(turn, searchable=True, agent=self.agent, audience=self.audience, contact_key=person)

    def allows(self, note: Note, turn: int) -> bool:
        """Whether a note may be taken from this turn. What is said after a deletion is new."""
        marks = veto_marks(note)
        vetoed = (int(turns) for mark, _, turns in (veto.partition(":") for veto in self.vetoes) if mark in marks)
        return turn >= max([self.forgotten_turns, *vetoed])


@dataclass(frozen=True, slots=True)
class RereadNote:
    """A note as it stood when a conversation reread it."""

    id: str
    words: str
    scope: NoteScope
    hearsay: bool
    remember_always: bool
    learned_at: datetime

    @property
    def content(self) -> str:
        """The mark is in the text, so that it reaches the prompt of an agent that reads nothing else."""
        return f"[hearsay] {self.words}" if self.hearsay else self.words


def veto_marks(note: Note) -> list[str]:
    """What keeps a waiting job from noting a deleted note again: its gist and, for a person's note, its lines."""
    by_line = [token(note.space, line) for line in note.line_ids if note.scope is NoteScope.PER_CONTACT]
    return [token(note.space, note.gist), *by_line]


class StartConversationInput(AgentInput):
    contact_key: Id | None = Field(default=None, description=f"Who is calling. {CONTACT_KEY}")
    session_key: Id | None = Field(default=None, description="The key for its working notes. The default is its id.")
    audience: Name | None = Field(
        default=None, description="Who may read it and what is learned in it. The default is the whole organization."
    )
    searchable: bool | None = Field(
        default=None,
        description="Whether searches and briefings find its turns. By default they do if it is handed over whole.",
    )
    occurred_at: When | None = Field(
        default=None, description="When it took place, if not now. Without an offset it is in its time zone."
    )
    time_zone: TimeZone | None = Field(
        default=None,
        description="Such as Europe/Dublin, for words like `yesterday`. The default is the offset of the time given, "
        "or else the organization's zone.",
    )


class AddConversationInput(StartConversationInput):
    turns: Annotated[list[TurnInput], Field(max_length=MOST_TURNS)] = Field(description="What was said, in order.")


class IdentifyInput(Input):
    id: Id = Field(description="The conversation's id.")
    contact_key: Id = Field(description=f"A key of the caller's own. {CONTACT_KEY}")


class AudienceInput(Input):
    id: Id = Field(description="The conversation's id.")
    audience: Name | None = Field(
        default=None, description="One that the key holds. Left out, it is the whole organization."
    )


class SearchableInput(Input):
    id: Id = Field(description="The conversation's id.")
    searchable: bool = Field(description="Whether searches and briefings find its turns. Withdrawn ones stay out.")


class ConversationFilter(NotebookFilter):
    noticing: NoticingState | None = Field(default=None, description="Only those whose noticing is in this state.")
