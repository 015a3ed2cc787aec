"""Conversations: what an agent rereads at the start of one, what is said, and what it notes afterwards."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from kith_client._internal.messages import Messages, turns
from kith_client._internal.operations import Listing, lookup, mutation
from kith_client._internal.shapes import At, wire
from kith_client._internal.steps import Calls, Mode, Steps, call
from kith_client.errors import Forbidden, LimitExceeded, NotFound
from kith_client.notebooks import Note, NoteScope
from kith_client.people import Erasure

NoticingState = Literal["pending", "done", "failed", "off"]


@dataclass(frozen=True, slots=True)
class RereadNote:
    """A note as it was when a conversation reread it."""

    id: str
    content: str
    scope: NoteScope
    hearsay: bool
    remember_always: bool
    learned_at: datetime


@dataclass(frozen=True, slots=True)
class Conversation:
    """A conversation, with what was reread for it and what has been noted from it."""

    id: str
    agent: Annotated[str, At("agent.name")]
    contact_key: str | None
    identified: bool
    session_key: str
    noticing: NoticingState
    reason: str | None
    """Why it noted nothing, or why noticing failed."""
    reread: list[RereadNote]
    noted: list[Note]
    redactions: int
    started_at: datetime
    ended_at: datetime | None
    searchable: bool


@dataclass(frozen=True, slots=True)
class Turn:
    """Something that was said."""

    speaker: Literal["contact", "agent"]
    text: str
    redactions: int
    at: datetime
    """When it was added."""
    id: str
    occurred_at: datetime
    withdrawn: bool
    """Whether it was forgotten, and so is never found again."""


@dataclass(frozen=True, slots=True)
class _State:
    id: str
    noticing: NoticingState
    searchable: bool
    transcript_expired: bool


_START = mutation("startConversation(input: StartConversationInput!)", Conversation)
_ADD_TURNS = mutation("addTurns(conversationId: ID!, turns: [TurnInput!]!).redactions", int)
_END = mutation("endConversation(id: ID!)", Conversation)
_IDENTIFY = mutation("identifyConversation(id: ID!, contactKey: String!)", Conversation)
_SET_AUDIENCE = mutation("setConversationAudience(id: ID!, audience: String)", Conversation)
_SET_SEARCHABLE = mutation("setConversationSearchable(id: ID!, searchable: Boolean!)", Conversation)
_WITHDRAW = mutation("withdrawTurn(id: ID!)", Erasure)
_DELETE = mutation("deleteConversation(id: ID!)", Erasure)
_RETRY = mutation("retryNoticing(id: ID!)", Conversation)
_LINK = mutation("linkConversation(id: ID!)", bool)
_GET = lookup("conversation(id: ID!)", Conversation)
_NOTICING = lookup("conversation(id: ID!).noticing", str)
_LIST = Listing("conversations(filter: ConversationFilter)", Conversation)
_STATES = Listing("conversations(filter: ConversationFilter)", _State)
_TURNS = Listing("conversation(id: ID!).turns", Turn)


class Conversations(Calls[Mode]):
    @call
    def start(
        self,
        contact_key: str | None = None,
        *,
        session_key: str | None = None,
        audience: str | None = None,
        agent: str | None = None,
        searchable: bool = False,
        occurred_at: datetime | None = None,
        time_zone: str | None = None,
    ) -> Steps[Conversation]:
        """Start a conversation with a phone number, an address or `user:ID`. Its `reread` is what to know."""
        given = {"contact_key": contact_key, "session_key": session_key, "audience": audience, "agent": agent}
        return _START(
            input=wire(given | {"searchable": searchable, "occurred_at": occurred_at, "time_zone": time_zone})
        )

    @call
    def say(self, id: str, messages: Messages) -> Steps[int]:
        """Append what was said, in any form that `add` takes. Returns the conversation's `redactions` so far."""
        return _append(id, turns(messages))

    @call
    def end(self, id: str, *, wait: bool = False, timeout: float = 120) -> Steps[Conversation]:
        """End a conversation, which is then noticed in the background. `wait` waits for its notes."""
        ended = yield from _END(id=id)
        return (yield from noticed(id, timeout)) if wait else ended

    @call
    def wait(self, id: str, *, timeout: float = 120) -> Steps[Conversation]:
        """The conversation, once it has been noticed. After `timeout` seconds it is returned still pending."""
        return noticed(id, timeout)

    @call
    def identify(self, id: str, contact_key: str) -> Steps[Conversation]:
        """Give a call from a withheld or shared number a key of the caller's own, and reread their notes."""
        return _IDENTIFY(id=id, contact_key=contact_key)

    @call
    def set_audience(self, id: str, audience: str | None) -> Steps[Conversation]:
        """Change who may read a conversation and its notes. None is the whole organization. Needs `manage`."""
        return _SET_AUDIENCE(id=id, audience=audience)

    @call
    def set_searchable(self, id: str, searchable: bool = True) -> Steps[Conversation]:
        """Put a conversation's turns into searches and briefings, or take them out. Needs `manage`."""
        return _SET_SEARCHABLE(id=id, searchable=searchable)

    @call
    def set_all_searchable(self, *, agent: str) -> Steps[int]:
        """Make each of an agent's transcripts searchable that can be, and return how many changed. Needs `manage`."""
        listed = yield from _STATES(None, filter={"agent": agent})
        hidden = [
            each.id for each in listed if not (each.searchable or each.transcript_expired or each.noticing == "off")
        ]
        changed = 0
        for id in hidden:
            with suppress(NotFound):
                yield from _SET_SEARCHABLE(id=id, searchable=True)
                changed += 1
        return changed

    @call
    def withdraw_turn(self, turn_id: str) -> Steps[Erasure]:
        """Take a turn and the reply to it out of searches and briefings for good, with their notes. Needs `manage`."""
        return _WITHDRAW(id=turn_id)

    @call
    def delete(self, id: str) -> Steps[Erasure]:
        """Delete a conversation with its transcript and its notes, for good. Needs `manage`."""
        return _DELETE(id=id)

    @call
    def retry_noticing(self, id: str) -> Steps[Conversation]:
        """Try again after noticing failed. Needs `manage`."""
        return _RETRY(id=id)

    @call
    def get(self, id: str) -> Steps[Conversation | None]:
        """The conversation with this id, or None."""
        return _GET(id=id)

    @call
    def latest(
        self,
        limit: int | None = 20,
        *,
        contact_key: str | None = None,
        session_key: str | None = None,
        noticing: NoticingState | None = None,
        agent: str | None = None,
    ) -> Steps[list[Conversation]]:
        """Conversations, newest first. Without `agent`, they are those of every agent that the key reaches."""
        wanted = {"contact_key": contact_key, "session_key": session_key, "noticing": noticing, "agent": agent}
        return _LIST(limit, filter=wire(wanted))

    @call
    def turns(self, id: str, *, limit: int | None = None) -> Steps[list[Turn]]:
        """What was said, in order and redacted."""
        return _TURNS(limit, id=id)


def _append(id: str, said: list[dict[str, Any]]) -> Steps[int]:
    try:
        return (yield from _ADD_TURNS(conversation_id=id, turns=said))
    except LimitExceeded as refused:
        if refused.bound != "batch":
            raise
        for start in range(0, len(said), refused.limit):
            redactions = yield from _ADD_TURNS(conversation_id=id, turns=said[start : start + refused.limit])
        return redactions


def noticed(id: str, timeout: float) -> Steps[Conversation]:
    deadline, pause = time.monotonic() + timeout, 0.05
    while (yield from _NOTICING(id=id)) == "PENDING" and (left := deadline - time.monotonic()) > 0:
        yield min(pause, left)
        pause = min(pause * 1.5, 1)
    if (conversation := (yield from _GET(id=id))) is None:
        raise NotFound("There is no conversation with this id.", field="id")
    with suppress(Forbidden):  # A key that only reads may wait for somebody else's conversation.
        while not (yield from _LINK(id=id)) and time.monotonic() < deadline:
            pass
    return conversation
