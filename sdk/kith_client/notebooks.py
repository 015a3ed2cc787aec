"""An agent's notebook: its lines, its notes and its sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from kith_client._internal.operations import Listing, lookup, mutation, query
from kith_client._internal.shapes import At, wire
from kith_client._internal.steps import Calls, Mode, Steps, call

NoteScope = Literal["agent_global", "per_contact", "per_session"]
LineSubject = Literal["person", "business"]


@dataclass(frozen=True, slots=True)
class Answer:
    """How many people give one answer to a counted line."""

    name: str
    count: int


@dataclass(frozen=True, slots=True)
class Line:
    """What an agent should pick up from conversations."""

    id: str
    text: str
    about: LineSubject
    question: str | None
    """Set while the Analyst counts the line."""
    note_count: int
    answers: list[Answer]
    unsorted: int
    """How many notes wait to be sorted into those."""


@dataclass(frozen=True, slots=True)
class Note:
    """Something that one agent noticed."""

    id: str
    content: str
    scope: NoteScope
    agent: Annotated[str, At("agent.name")]
    contact_key: str | None
    session_key: str | None
    line_text: str | None
    line_texts: list[str]
    remember_always: bool
    hearsay: bool
    redactions: int
    learned_at: datetime
    expires_at: datetime | None


@dataclass(frozen=True, slots=True)
class NoteHit:
    """A note that a question brought to mind. Scores compare the hits of one search only."""

    score: float
    note: Note


@dataclass(frozen=True, slots=True)
class Sheet:
    """One person in an agent's notebook. `notes(contact_key=...)` lists what is on it."""

    contact_key: str
    label: str | None
    entity_id: str | None
    note_count: int
    redactions: int
    last_learned_at: datetime


_RECALL = query(
    "recallNotes(scope: NoteScope!, query: String!, limit: Int!, "
    "agent: String, contactKey: String, sessionKey: String)",
    list[NoteHit],
)
_LINES = lookup("agent(name: String).lines", list[Line])
_ADD_LINE = mutation("addLine(text: String!, about: LineSubject!, agent: String)", Line)
_REWORD_LINE = mutation("rewordLine(id: ID!, text: String, about: LineSubject)", Line)
_REMOVE_LINE = mutation("removeLine(id: ID!)", str)
_COUNT_LINE = mutation("countLine(id: ID!, question: String!, answers: [String!]).answers", list[Answer])
_MOVE_NOTE = mutation("moveNote(id: ID!, lineId: ID!, answer: String!).answers", list[Answer])
_STOP_COUNTING = mutation("stopCountingLine(id: ID!)", Line)
_SWITCH = mutation("setMemoryEnabled(enabled: Boolean!, agent: String).memoryEnabled", bool)
_SHARE = mutation("setNotebookShared(shared: Boolean!, agent: String).shared", bool)
_NOTE = lookup("note(id: ID!)", Note)
_NOTES = Listing("notes(filter: NoteFilter)", Note)
_ADD_NOTE = mutation("addNote(input: AddNoteInput!)", Note)
_CORRECT = mutation("correctNote(id: ID!, content: String, rememberAlways: Boolean)", Note)
_CONFIRM = mutation("confirmNote(id: ID!)", Note)
_DELETE = mutation("deleteNote(id: ID!)", str)
_SHEET = lookup("sheet(contactKey: String!, agent: String)", Sheet)
_SHEETS = Listing("sheets(agent: String, q: String)", Sheet)


class Notebooks(Calls[Mode]):
    """`agent` defaults to the client's agent, or to the one that its key is bound to."""

    @call
    def lines(self, *, agent: str | None = None) -> Steps[list[Line]]:
        """An agent's lines, oldest first."""
        return (yield from _LINES(name=agent)) or []

    @call
    def add_line(self, text: str, about: LineSubject = "person", *, agent: str | None = None) -> Steps[Line]:
        """Tell an agent what to notice from now on. Needs `manage`."""
        return _ADD_LINE(text=text, about=about, agent=agent)

    @call
    def reword_line(self, id: str, text: str | None = None, about: LineSubject | None = None) -> Steps[Line]:
        """Reword or move a line, for what is noted afterwards. Needs `manage`."""
        return _REWORD_LINE(id=id, text=text, about=about)

    @call
    def remove_line(self, id: str) -> Steps[None]:
        """Remove a line. Its notes stay. Needs `manage`."""
        yield from _REMOVE_LINE(id=id)

    @call
    def count_line(self, id: str, question: str, answers: Sequence[str] | None = None) -> Steps[list[Answer]]:
        """Have the Analyst sort a line's notes into answers, and return the tallies so far. Needs `manage`."""
        return _COUNT_LINE(id=id, question=question, answers=answers)

    @call
    def move_note(self, id: str, line_id: str, answer: str) -> Steps[list[Answer]]:
        """Put a note under another of a counted line's answers, and return the tallies. Needs `manage`."""
        return _MOVE_NOTE(id=id, line_id=line_id, answer=answer)

    @call
    def stop_counting(self, id: str) -> Steps[Line]:
        """Delete a counted line's question and answers. Needs `manage`."""
        return _STOP_COUNTING(id=id)

    @call
    def set_enabled(self, enabled: bool, *, agent: str | None = None) -> Steps[None]:
        """Turn an agent's memory on or off. Its notes stay. Needs `manage`."""
        yield from _SWITCH(enabled=enabled, agent=agent)

    @call
    def set_shared(self, shared: bool, *, agent: str | None = None) -> Steps[None]:
        """Open an agent's notebook to the other agents' searches and briefings, or close it. Needs `manage`."""
        yield from _SHARE(shared=shared, agent=agent)

    @call
    def add_note(
        self,
        content: str,
        *,
        contact_key: str | None = None,
        session_key: str | None = None,
        scope: NoteScope | None = None,
        conversation_id: str | None = None,
        expires_at: datetime | None = None,
        agent: str | None = None,
    ) -> Steps[Note]:
        """Add a note about a contact, a session or, with neither, the business. A conversation needs a `scope`."""
        keys = {"contact_key": contact_key, "session_key": session_key, "conversation_id": conversation_id}
        # What was learned in a conversation never becomes a business note, open to all, for want of an argument.
        scope = scope or (_scope(contact_key, session_key) if conversation_id is None else None)
        return _ADD_NOTE(
            input=wire({"content": content, "scope": scope, "expires_at": expires_at, "agent": agent, **keys})
        )

    @call
    def note(self, id: str) -> Steps[Note | None]:
        """The note with this id, or None."""
        return _NOTE(id=id)

    @call
    def notes(
        self,
        *,
        contact_key: str | None = None,
        session_key: str | None = None,
        scope: NoteScope | None = None,
        line_id: str | None = None,
        answer: str | None = None,
        agent: str | None = None,
        limit: int | None = 100,
    ) -> Steps[list[Note]]:
        """Notes, newest first. Without `agent`, they come from every notebook that the key reaches."""
        keys = {"contact_key": contact_key, "session_key": session_key, "line_id": line_id, "answer": answer}
        return _NOTES(limit, filter=wire({"scope": scope, "agent": agent, **keys}))

    @call
    def recall(
        self,
        query: str,
        *,
        contact_key: str | None = None,
        session_key: str | None = None,
        agent: str | None = None,
        limit: int = 10,
    ) -> Steps[list[NoteHit]]:
        """The notes on a contact, a session or, with neither, the business that are closest to a question."""
        keys = {"contact_key": contact_key, "session_key": session_key}
        return _RECALL(scope=_scope(contact_key, session_key), query=query, agent=agent, limit=limit, **keys)

    @call
    def correct_note(self, id: str, content: str | None = None, *, remember_always: bool | None = None) -> Steps[Note]:
        """Change a note's words, or whether a business note is always reread. Needs `manage`."""
        return _CORRECT(id=id, content=content, remember_always=remember_always)

    @call
    def confirm_note(self, id: str) -> Steps[Note]:
        """Vouch for a business note, so that it is no longer hearsay. Needs `manage`."""
        return _CONFIRM(id=id)

    @call
    def delete_note(self, id: str) -> Steps[None]:
        """Delete a note for good. Needs `manage`."""
        yield from _DELETE(id=id)

    @call
    def sheet(self, contact_key: str, *, agent: str | None = None) -> Steps[Sheet | None]:
        """A person's sheet, or None if no note about them can be read."""
        return _SHEET(contact_key=contact_key, agent=agent)

    @call
    def sheets(self, q: str | None = None, *, agent: str | None = None, limit: int | None = 20) -> Steps[list[Sheet]]:
        """The people in a notebook, latest first. `q` matches part of a number or address, or a word in a note."""
        return _SHEETS(limit, agent=agent, q=q)


def _scope(contact_key: str | None, session_key: str | None) -> NoteScope:
    return "per_contact" if contact_key is not None else "agent_global" if session_key is None else "per_session"
