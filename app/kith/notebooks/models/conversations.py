"""Conversations: what was reread, what was said, and how noticing went."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from kith.core.errors import LimitExceeded
from kith.core.fields import Form, Stored
from kith.core.ids import token
from kith.core.inputs import Id, Input, Name, Text
from kith.core.pagination import Cursor
from kith.core.redaction import Redacted, redact
from kith.core.redaction.turns import card_pieces
from kith.ml.noticing import Speaker
from kith.notebooks.models.agents import AgentInput
from kith.notebooks.models.notes import Note, NoteScope
from kith.notebooks.models.readers import CONTACT_KEY, NotebookFilter

MOST_TURNS = 10_000
MOST_CHARACTERS = 4 * 1024 * 1024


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

    # A conversation is also its own noticing job.
    due_at: datetime | None = None
    """When a worker should next take it: after idling, at its end, when a lease runs out, or to try again."""
    lease: str | None = None
    attempts: int = 0
    forgotten_turns: int = 0
    """Nothing may be noted from this many opening turns, because the person was forgotten after them."""
    vetoes: list[str] = field(default_factory=list)
    """`MARK:TURNS` for the notes that were deleted while it waited: their `veto_marks`, and its turns until then."""

    def cursor(self) -> Cursor:
        return Cursor(self.started_at, self.id)

    def allows(self, note: Note, turn: int) -> bool:
        """Whether a note may be taken from this turn. What is said after a deletion is new."""
        marks = veto_marks(note)
        vetoed = (int(turns) for mark, _, turns in (veto.partition(":") for veto in self.vetoes) if mark in marks)
        return turn >= max([self.forgotten_turns, *vetoed])


@dataclass(frozen=True, slots=True)
class StoredTurn:
    position: int
    speaker: Speaker
    text: Annotated[str, Stored(Form.PROSE, redacted=True)]
    redactions: int
    at: datetime

    def cursor(self) -> Cursor:
        return Cursor(self.at, str(self.position))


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
    """What keeps a waiting job from noting a deleted note again: its gist and, for a person's note, its line."""
    by_line = [token(note.space, note.line_id)] if note.line_id and note.scope is NoteScope.PER_CONTACT else []
    return [token(note.space, note.gist), *by_line]


class StartConversationInput(AgentInput):
    contact_key: Id | None = Field(default=None, description=f"Who is calling. {CONTACT_KEY}")
    session_key: Id | None = Field(default=None, description="The key for its working notes. The default is its id.")
    audience: Name | None = Field(
        default=None, description="Who may read it and what is learned in it. The default is the whole organization."
    )


class TurnInput(Input):
    speaker: Speaker = Field(description="Who said it: the person in `contact` with the agent, or the `agent`.")
    text: Text = Field(description="The words.")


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


class ConversationFilter(NotebookFilter):
    noticing: NoticingState | None = Field(default=None, description="Only those whose noticing is in this state.")


def check_size(turns: int, characters: int) -> None:
    for bound, size, most in (("turns", turns, MOST_TURNS), ("characters", characters, MOST_CHARACTERS)):
        if size > most:
            message = f"A conversation can hold at most {most} {bound}. Put the rest in another."
            raise LimitExceeded(message, bound=bound, limit=most, field="turns")


def redact_turns(turns: Sequence[TurnInput]) -> list[Redacted]:
    """Each turn is read after the one before it, since "your PIN?" is what makes the next four digits one."""
    return [redact(text, before) for before, text in pairwise(["", *(turn.text for turn in turns)])]


def continue_turns(turns: Sequence[Redacted], last: str, awaited: int) -> tuple[list[Redacted], int]:
    """Redacted turns in the light of the `last` stored one, without the pieces of a card, and `card_awaited` then."""
    done: list[Redacted] = []
    for turn in turns:
        again = redact(turn.text, last) if last and not done else Redacted(turn.text, 0)
        whole, awaited = card_pieces(Redacted(again.text, again.count + turn.count), last, awaited)
        done.append(whole)
        last = whole.text
    return done, awaited
