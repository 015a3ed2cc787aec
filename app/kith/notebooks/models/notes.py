"""Notes, and the sheets that gather them by person."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from kith.core.counts import Tally
from kith.core.fields import SERVERS, Form, Stored
from kith.core.ids import new_id, token
from kith.core.inputs import Id, Input, Moment, Name, Text, Words
from kith.core.pagination import Cursor
from kith.core.redaction.spans import Marker
from kith.core.time import local
from kith.ml.noticing import gist
from kith.notebooks.models.agents import AgentInput
from kith.notebooks.models.readers import CONTACT_KEY, EVERYONE, NotebookFilter
from kith.search.models import Facet, PassageMetadata
from kith.search.periods import mentioned_periods


class NoteScope(StrEnum):
    AGENT_GLOBAL = "agent_global"
    PER_CONTACT = "per_contact"
    PER_SESSION = "per_session"


SCOPES_EXPLAINED = "agent_global (about the business), per_contact (about one person) or per_session (a working note)."


@dataclass(frozen=True, slots=True)
class Note:
    id: Annotated[str, SERVERS]
    agent: Annotated[str, SERVERS]
    scope: NoteScope
    space: Annotated[str, SERVERS]
    audience: Annotated[str, SERVERS]
    """Its conversation's, copied here and never null, so that a read racing a delete cannot take it for open."""
    content: Annotated[str, Stored(Form.SEARCHED, redacted=True)]
    gist: Annotated[str, SERVERS]
    """Equal for two notes that use the same meaningful words."""
    redactions: int
    created_at: datetime
    learned_at: datetime
    """When it was last said."""
    contact_key: Annotated[str | None, SERVERS] = None
    session_key: Annotated[str | None, Stored(Form.LABEL)] = None
    conversation_id: Annotated[str | None, SERVERS] = None
    line_id: Annotated[str | None, SERVERS] = None
    line_text: Annotated[str | None, Stored(Form.PROSE)] = None
    other_line_ids: Annotated[list[str] | None, SERVERS] = None
    other_line_texts: Annotated[list[str] | None, Stored(Form.PROSE)] = None
    """Of the further lines that the same words answer."""
    remember_always: bool = False
    hearsay: bool = False
    expires_at: datetime | None = None
    unconfirmed: bool = False
    """Whether it is a business note that was noticed, and so has its conversation's audience until it is confirmed."""
    holders: Annotated[list[str] | None, SERVERS] = None
    set_aside: bool = False
    """`key_holders` explains these two."""
    turn_ids: Annotated[list[str] | None, SERVERS] = None
    """The turns that it was noticed in, which are withdrawn with it. None where that is not known."""
    time_zone: Annotated[str | None, SERVERS] = None

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)

    @property
    def line_ids(self) -> list[str]:
        return [self.line_id, *(self.other_line_ids or ())] if self.line_id else []

    @property
    def line_texts(self) -> list[str]:
        return [self.line_text, *(self.other_line_texts or ())] if self.line_text else []

    @property
    def lines_answered(self) -> dict[str, str]:
        """Each line's words when it produced the note, by its id."""
        return dict(zip(self.line_ids, self.line_texts, strict=False))

    def answering(self, lines: Mapping[str, str]) -> "Note":
        """The same note, produced by these lines too."""
        if not (new := {line: text for line, text in lines.items() if line not in self.line_ids}):
            return self
        (first, *ids), (text, *texts) = [*self.line_ids, *new], [*self.line_texts, *new.values()]
        return replace(self, line_id=first, line_text=text, other_line_ids=ids or None, other_line_texts=texts or None)

    @property
    def held_back(self) -> bool:
        """Whether it is a business note that may reach no caller but the one whom it came from."""
        return self.scope is NoteScope.AGENT_GLOBAL and (self.hearsay or self.audience != EVERYONE)

    @property
    def open_space(self) -> str | None:
        return self.space if self.scope is NoteScope.AGENT_GLOBAL and not self.held_back else None

    @property
    def follows_conversation(self) -> bool:
        """Whether it has its conversation's audience, and goes when that is deleted."""
        return self.unconfirmed or self.scope is not NoteScope.AGENT_GLOBAL

    def confirmed(self) -> "Note":
        business = self.scope is NoteScope.AGENT_GLOBAL
        return replace(self, hearsay=False, unconfirmed=False, audience=EVERYONE) if business else self

    def under(self, org: str, contact_key: str) -> "Note":
        return replace(self, contact_key=contact_key, space=space(org, self.agent, self.scope, contact_key))

    def saying(self, content: str) -> "Note":
        """The same note with other words, which are already redacted."""
        markers = sum(content.count(marker) for marker in Marker)
        return replace(
            self,
            content=content,
            gist=gist(content),
            redactions=markers,
        )

    def passage_metadata(self, org: str) -> PassageMetadata:
        people = people_mark(org, self.agent) if self.scope is NoteScope.PER_CONTACT else None
        audience = held_facet(self.audience) if self.held_back else self.audience
        return PassageMetadata(
            owner=self.id,
            space=self.space,
            at=self.learned_at,
            facets={Facet.TYPE: "note", Facet.AUDIENCE: audience, Facet.COLLECTION: people},
            marks=[people] if people else (),
            ends_at=self.expires_at,
            dates=mentioned_periods(self.content, local(self.learned_at, self.time_zone)),
        )


@dataclass(frozen=True, slots=True)
class NoteHit:
    score: float
    note: Note


@dataclass(frozen=True, slots=True)
class NoteStats:
    total: int
    by_day: list[Tally]
    by_agent: list[Tally]
    by_scope: list[Tally]
    by_line: list[Tally]


@dataclass(frozen=True, slots=True)
class Sheet:
    agent: str
    contact_key: str
    space: str
    note_count: int
    redactions: int
    last_learned_at: datetime

    def cursor(self) -> Cursor:
        return Cursor(self.last_learned_at, self.space)


def space(org: str, agent: str, scope: NoteScope, key: str | None = None) -> str:
    """The set of notes that is searched together: one scope of one agent, for one contact or session."""
    return token(org, agent, scope, key or "")


def held_facet(audience: str) -> str:
    """The audience that a note is indexed under while it is held back."""
    return token("held back", audience)


def people_mark(org: str, agent: str) -> str:
    """The collection of one agent's turns and notes about people. Those notes have it as a mark too, for sheets."""
    return token(org, agent, "people")


def new_note(
    org: str, agent: str, scope: NoteScope, key: str | None, audience: str, content: str, moment: datetime
) -> Note:
    """`key` is the contact's or the session's, as the scope needs. A business note is open to everyone."""
    business = scope is NoteScope.AGENT_GLOBAL
    return Note(
        id=new_id("note"),
        agent=agent,
        scope=scope,
        space=space(org, agent, scope, None if business else key),
        audience=EVERYONE if business else audience,
        content="",
        gist="",
        redactions=0,
        created_at=moment,
        learned_at=moment,
        contact_key=key if scope is NoteScope.PER_CONTACT else None,
        session_key=key if scope is NoteScope.PER_SESSION else None,
    ).saying(content)


class AddNoteInput(AgentInput):
    scope: NoteScope = Field(description=SCOPES_EXPLAINED)
    content: Words = Field(description="Its words.")
    contact_key: Id | None = Field(default=None, description=f"For per_contact. {CONTACT_KEY}")
    session_key: Id | None = Field(default=None, description="For per_session: the session.")
    conversation_id: Id | None = Field(
        default=None,
        description="Where it was learned, which can supply either key. All but a business note take its audience.",
    )
    expires_at: Moment | None = Field(default=None, description="When it is deleted for good. The default is never.")


class CorrectNoteInput(Input):
    id: Id = Field(description="The note's id.")
    content: Words | None = Field(default=None, description="Its new words, which confirm a business note.")
    remember_always: bool | None = Field(
        default=None, description="For a business note: reread it first, always. By default, at most 5 an agent."
    )


class NoteFilter(NotebookFilter):
    scope: NoteScope | None = Field(default=None, description=SCOPES_EXPLAINED)
    line_id: Id | None = Field(default=None, description="Only those that this line produced.")
    answer: Name | None = Field(default=None, description="With a counted line's id: only those under this answer.")


class RecallNotesInput(AgentInput):
    scope: NoteScope = Field(description=SCOPES_EXPLAINED)
    query: Words = Field(description="A question or some words.")
    contact_key: Id | None = Field(default=None, description=f"For per_contact. {CONTACT_KEY}")
    session_key: Id | None = Field(default=None, description="For per_session: the session.")
    limit: int = Field(default=10, description="How many to return: at most 100, unless the server allows more.")


class ContactInput(AgentInput):
    contact_key: Id = Field(description=CONTACT_KEY)


class SheetsInput(AgentInput):
    q: Text | None = Field(
        default=None, description="Part of a number, however punctuated, or of an address; or a note's words."
    )
