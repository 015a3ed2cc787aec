"""Holding and reading conversations."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.notebooks.inputs import CONTACT_KEY
from kith.api.graphql.notebooks.types import Conversation
from kith.core.inputs import parse
from kith.notebooks.models import conversations
from kith.notebooks.models.conversations import Conversation as Held
from kith.notebooks.models.conversations import ConversationFilter, StartConversationInput
from kith.notebooks.models.turns import TurnInput

ConversationId = Annotated[ID, argument("The conversation's id.")]
Filter = Annotated[ConversationFilter, argument("Which conversations to list.")]
Start = Annotated[StartConversationInput, argument("The conversation.")]
Turns = Annotated[list[TurnInput], argument("In the order they were said: at most 500, unless the server allows more.")]
AllTurns = Annotated[list[TurnInput], argument("In the order they were said: at most 10,000.")]


@strawberry.type
class Query:
    @resolver("One conversation, or null if the caller may not read it. Needs `read`.", Conversation | None)
    async def conversation(self, info: Info, id: ConversationId) -> Held | None:
        return await info.context.services.notebooks.transcripts.get(info.context.caller, id)

    @resolver("The readable conversations, newest first. Needs `read`.", Connection[Conversation])
    async def conversations(self, info: Info, filter: Filter, first: First = 20, after: After = None) -> Listing[Held]:
        return await info.context.listing(info.context.services.notebooks.transcripts, filter, first, after)


@strawberry.type
class Mutation:
    @resolver("Starts a conversation. Select `reread` for what the agent should know. Needs `write`.", Conversation)
    async def start_conversation(self, info: Info, input: Start) -> Held:
        return await info.context.services.notebooks.recording.start(info.context.caller, input)

    @resolver("Appends turns, redacted. A conversation that has ended is CONFLICT. Needs `write`.", Conversation)
    async def add_turns(self, info: Info, conversation_id: ConversationId, turns: Turns) -> Held:
        return await info.context.services.notebooks.recording.add_turns(info.context.caller, conversation_id, turns)

    @resolver(
        "Ends a conversation, and leaves a durable job to notice it. One that idles for 30 minutes ends by itself. "
        "Needs `write`.",
        Conversation,
    )
    async def end_conversation(self, info: Info, id: ConversationId) -> Held:
        return await info.context.services.notebooks.conversations.end(info.context.caller, id)

    @resolver(
        "Hands over what was said, which can be searched as soon as this returns. The same agent, contact key and "
        "session key continue a conversation, and turns that it has been sent before are skipped. An agent that has "
        "never had lines is given a few. Needs `write`.",
        Conversation,
    )
    async def add_conversation(self, info: Info, input: Start, turns: AllTurns) -> Held:
        wanted = parse(conversations.AddConversationInput, input.model_dump(exclude_unset=True) | {"turns": turns})
        return await info.context.services.notebooks.recording.add_whole(info.context.caller, wanted)

    @resolver(
        "Gives an open conversation from a withheld or shared number a key of the caller's own. That person's notes "
        "are added to `reread`. Needs `write`.",
        Conversation,
    )
    @arguments(contact_key=CONTACT_KEY)
    async def identify_conversation(self, info: Info, wanted: conversations.IdentifyInput) -> Held:
        return await info.context.services.notebooks.conversations.identify(info.context.caller, wanted)

    @resolver("Changes who may read a conversation and what was learned in it. Needs `manage`.", Conversation)
    @arguments(audience="One that the key holds, or null for the whole organization.")
    async def set_conversation_audience(self, info: Info, wanted: conversations.AudienceInput) -> Held:
        return await info.context.services.notebooks.conversations.set_audience(info.context.caller, wanted)

    @resolver("Puts a conversation's turns into search and briefings, or takes them out. Needs `manage`.", Conversation)
    async def set_conversation_searchable(self, info: Info, wanted: conversations.SearchableInput) -> Held:
        return await info.context.services.notebooks.conversations.set_searchable(info.context.caller, wanted)

    @resolver("Tries again to notice a conversation whose noticing FAILED. Needs `manage`.", Conversation)
    async def retry_noticing(self, info: Info, id: ConversationId) -> Held:
        return await info.context.services.notebooks.conversations.retry(info.context.caller, id)
