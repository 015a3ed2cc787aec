"""Notes, and the sheets that gather them by person."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import StrEnum

from pydantic import Field

from kith.domain.entries import Tally
from kith.domain.ids import new_id, token
from kith.domain.indexing import Card, Facet
from kith.domain.inputs import Id, Input, Moment, Text, Words
from kith.domain.notebooks.agents import AgentInput
from kith.domain.notebooks.readers import EVERYONE, NotebookFilter
from kith.domain.noticing import gist
from kith.domain.paging import Cursor
from kith.domain.redaction.spans import Marker


class NoteScope(StrEnum):
    AGENT_GLOBAL = "agent_global"
    PER_CONTACT = "per_contact"
    PER_SESSION = "per_session"


SCOPES_EXPLAINED = "agent_global (about the business), per_contact (about one person) or per_session (a working note)."


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    agent: str
    scope: NoteScope
    space: str
    audience: str
    """Its conversation's, copied here and never null, so that a read racing a delete cannot take it for open."""
    content: str
    gist: str
    """Equal for two notes that use the same meaningful words."""
    redactions: int
    created_at: datetime
    learned_at: datetime
    """When it was last said."""
    contact_key: str | None = None
    session_key: str | None = None
    conversation_id: str | None = None
    line_id: str | None = None
    line_text: str | None = None
    remember_always: bool = False
    hearsay: bool = False
    expires_at: datetime | None = None

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)

    def saying(self, content: str) -> "Note":
        """The same note with other words, which are already redacted."""
        markers = sum(content.count(marker) for marker in Marker)
        return replace(
            self,
            content=content,
            gist=gist(content),
            redactions=markers,
        )

    def card(self, org: str) -> Card:
        return Card(
            owner=self.id,
            space=self.space,
            at=self.learned_at,
            facets={Facet.AUDIENCE: self.audience},
            marks=[people_mark(org, self.agent)] if self.scope is NoteScope.PER_CONTACT else (),
            ends_at=self.expires_at,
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


def people_mark(org: str, agent: str) -> str:
    """What all of one agent's notes about people are marked with, so that sheets can be found by a word."""
    return token(org, agent, "people")


def contact_id(org: str, contact_key: str) -> str:
    return token(org, "contact", contact_key)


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
    contact_key: Id | None = Field(
        default=None,
        description="For per_contact. A phone number or email address as people type it, or another handle.",
    )
    session_key: Id | None = Field(default=None, description="For per_session: the session.")
    conversation_id: Id | None = Field(
        default=None, description="Where it was learned, which gives it that audience and can supply either key."
    )
    expires_at: Moment | None = Field(default=None, description="When it is deleted for good. The default is never.")


class CorrectNoteInput(Input):
    id: Id = Field(description="The note's id.")
    content: Words | None = Field(default=None, description="Its new words, which are no longer hearsay.")
    remember_always: bool | None = Field(
        default=None, description="For a business note: reread it first, always. By default, at most 5 an agent."
    )


class NoteFilter(NotebookFilter):
    scope: NoteScope | None = Field(default=None, description=SCOPES_EXPLAINED)
    line_id: Id | None = Field(default=None, description="Only those that this line produced.")


class RecallNotesInput(AgentInput):
    scope: NoteScope = Field(description=SCOPES_EXPLAINED)
    query: Words = Field(description="A question or some words.")
    contact_key: Id | None = Field(
        default=None,
        description="For per_contact. A phone number or email address as people type it, or another handle.",
    )
    session_key: Id | None = Field(default=None, description="For per_session: the session.")
    limit: int = Field(default=10, description="How many to return: at most 100, unless the server allows more.")


class ContactInput(AgentInput):
    contact_key: Id = Field(description="A phone number or email address as people type it, or another handle.")


class SheetsInput(AgentInput):
    q: Text | None = Field(
        default=None, description="Part of a number, however punctuated, or of an address; or a note's words."
    )


@dataclass(frozen=True, slots=True)
class Erasure:
    """A receipt. Notes and conversations are counted only if the caller could read them."""

    entity_id: str | None = None
    notes_deleted: int = 0
    conversations_deleted: int = 0
    entries_deleted: int = 0
    records_deleted: int = 0
    contacts_deleted: int = 0
    shared_entry_ids: Sequence[str] = ()
    conversations_left: int = 0
    entries_left: int = 0
    dry_run: bool = False
    scrub_due: bool = False

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "Erasure":
        return cls(**json.loads(text))

    def audited(self) -> dict[str, int]:
        """Every manager reads the audit log, so it counts nothing that has an audience."""
        return {name: n for name, n in (("entries", self.entries_deleted), ("records", self.records_deleted)) if n}

    @property
    def advice(self) -> str | None:
        if self.shared_entry_ids:
            return "The shared entries are about others too, so they stay. Edit or purge any that name this person."
        if self.conversations_left or self.entries_left:
            return "The person's conversations and entries are still stored. Erasing the person removes them too."
        return None
