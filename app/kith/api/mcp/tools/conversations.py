"""Holding and reading conversations."""

from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator, Field

from kith.api.mcp.tools import notes
from kith.api.operations import ById, Paging, operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Paged, Response
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.inputs import Input
from kith.core.pagination import Slice
from kith.ml.noticing import Speaker
from kith.notebooks.models import conversations
from kith.notebooks.models.conversations import (
    AddConversationInput,
    AudienceInput,
    ConversationFilter,
    IdentifyInput,
    NoticingState,
    SearchableInput,
    StartConversationInput,
)
from kith.notebooks.models.notes import NoteScope
from kith.notebooks.models.turns import TurnInput

_ID = {"conversation_id": "id"}


class _Turns(Input):
    turns: list[TurnInput] = Field(description="What was said, in order: at most 500, unless the server allows more.")


class Conversation(Response):
    id: str
    agent: str
    contact_key: str | None
    identified: bool = Field(description="If false, no note about a person is reread or noticed.")
    session_key: str
    audience: Annotated[str | None, BeforeValidator(lambda name: name or None)] = Field(
        description="Who may read it. Null for the whole organization."
    )
    noticing: NoticingState
    reason: str | None = Field(description="Why it noted nothing, or why the last attempt failed.")
    redactions: int
    transcript_expired: bool
    searchable: bool
    started_at: datetime
    ended_at: datetime | None


class RereadNote(Response):
    id: str
    content: str
    scope: NoteScope
    hearsay: bool
    remember_always: bool
    learned_at: datetime


class Started(Conversation):
    reread: list[RereadNote] = Field([], description="What the agent should know, as it was then.")


class ConversationPage(Paged):
    conversations: list[Conversation] = Field([], description="Newest first.")


class Turn(Response):
    id: str
    position: int
    speaker: Speaker
    text: str
    redactions: int
    at: datetime
    occurred_at: datetime = Field(validation_alias="said_at")
    withdrawn: bool = Field(description="Whether it was forgotten, and so is never found again.")


class Transcript(Paged):
    conversation: Started | None = None
    noted: list[notes.Note] = Field([], description="What was noted from it, as it is now.")
    turns: list[Turn] = Field([], description="One page of what was said.")


async def _with_reread(services: Services, caller: Caller, held: conversations.Conversation) -> Started:
    reread = (await services.notebooks.transcripts.rereads(caller, [held.id])).get(held.id, [])
    return Started.of(held, reread=[RereadNote.of(note) for note in reread])


@operation(
    Permission.WRITE,
    "Call this when a conversation with somebody begins. `reread` is what you should know: the notes that are always "
    "remembered, then this person's, then others about the business. A withheld or shared number identifies nobody.",
)
async def start_conversation(services: Services, caller: Caller, wanted: StartConversationInput) -> Started:
    return await _with_reread(services, caller, await services.notebooks.recording.start(caller, wanted))


@operation(
    Permission.WRITE, "Append what was said to an open conversation. Secrets are replaced.", ArgumentAliases(_ID)
)
async def add_turns(services: Services, caller: Caller, named: ById, said: _Turns) -> Conversation:
    return Conversation.of(await services.notebooks.recording.add_turns(caller, named.id, said.turns))


@operation(
    Permission.WRITE,
    "End a conversation. Shortly afterwards, a note is written wherever it answers one of the agent's lines.",
    ArgumentAliases(_ID),
)
async def end_conversation(services: Services, caller: Caller, named: ById) -> Conversation:
    return Conversation.of(await services.notebooks.conversations.end(caller, named.id))


@operation(
    Permission.WRITE,
    "Hand over what was said, which can then be searched. The same person and `session_key` continue a conversation, "
    "and turns that were sent before are skipped.",
)
async def add_conversation(services: Services, caller: Caller, wanted: AddConversationInput) -> Conversation:
    return Conversation.of(await services.notebooks.recording.add_whole(caller, wanted))


@operation(
    Permission.WRITE,
    "When a caller on a withheld or shared number gives a number or address of their own, tell Kith. Their notes are "
    "added to `reread`.",
    ArgumentAliases(_ID),
)
async def identify_conversation(services: Services, caller: Caller, wanted: IdentifyInput) -> Started:
    return await _with_reread(services, caller, await services.notebooks.conversations.identify(caller, wanted))


@operation(
    Permission.READ,
    "Read one conversation: what was reread, what was noted from it and what was said. It is null if there is none "
    "that you may read.",
    ArgumentAliases(_ID, defaults={"limit": 100}),
)
async def get_conversation(services: Services, caller: Caller, named: ById, paging: Paging) -> Transcript:
    service, window = services.notebooks.transcripts, paging.window(services)
    if (held := await service.get(caller, named.id)) is None:
        return Transcript.of(Slice())
    page = (await service.turns(caller, [held.id], window)).get(held.id, Slice())
    found = (await service.noted(caller, [held.id])).get(held.id, [])
    noted = [notes.Note.of(note, conversation_id=held.id) for note in found]
    started = await _with_reread(services, caller, held)
    return Transcript.of(page, conversation=started, noted=noted, turns=list(map(Turn.of, page.nodes)))


@operation(Permission.READ, "List conversations, newest first, by agent, person, session or how noticing went.")
async def list_conversations(
    services: Services, caller: Caller, wanted: ConversationFilter, paging: Paging
) -> ConversationPage:
    page = await services.notebooks.transcripts.page(caller, wanted, paging.window(services))
    return ConversationPage.of(page, conversations=[Conversation.of(held) for held in page.nodes])


@operation(Permission.MANAGE, "Change who may read a conversation and the notes learned in it.", ArgumentAliases(_ID))
async def set_conversation_audience(services: Services, caller: Caller, wanted: AudienceInput) -> Conversation:
    return Conversation.of(await services.notebooks.conversations.set_audience(caller, wanted))


@operation(Permission.MANAGE, "Put a conversation's turns into search, or take them out.", ArgumentAliases(_ID))
async def set_conversation_searchable(services: Services, caller: Caller, wanted: SearchableInput) -> Conversation:
    return Conversation.of(await services.notebooks.conversations.set_searchable(caller, wanted))


@operation(Permission.MANAGE, "Try again to notice a conversation whose noticing failed.", ArgumentAliases(_ID))
async def retry_noticing(services: Services, caller: Caller, named: ById) -> Conversation:
    return Conversation.of(await services.notebooks.conversations.retry(caller, named.id))
