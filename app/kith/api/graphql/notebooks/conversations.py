"""Holding and reading conversations."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, argument, provided_fields, resolver
from kith.api.graphql.notebooks.inputs import ContactKey, ConversationFilter, StartConversationInput, TurnInput
from kith.api.graphql.notebooks.types import Conversation
from kith.core.inputs import parse, parse_each
from kith.notebooks.models import conversations
from kith.notebooks.models.conversations import Conversation as Held

ConversationId = Annotated[ID, argument("The conversation's id.")]
Start = Annotated[StartConversationInput, argument("The conversation.")]
Turns = Annotated[list[TurnInput], argument("In the order they were said: at most 500, unless the server allows more.")]
AllTurns = Annotated[list[TurnInput], argument("In the order they were said: at most 10,000.")]


@strawberry.type
class Query:
    @resolver("One conversation, or null if the caller may not read it. Needs `read`.", Conversation | None)
    async def conversation(self, info: Info, id: ConversationId) -> Held | None:
        return await info.context.services.notebooks.transcripts.get(info.context.caller, id)

    @resolver("The readable conversations, newest first. Needs `read`.", Connection[Conversation])
    async def conversations(
        self,
        info: Info,
        filter: Annotated[ConversationFilter | None, argument("Which conversations to list.")] = None,
        first: First = 20,
        after: After = None,
    ) -> Listing[Held]:
        context, service = info.context, info.context.services.notebooks.transcripts
        wanted = parse(conversations.ConversationFilter, provided_fields(filter))
        page = await service.page(context.caller, wanted, context.window(first, after))
        return Listing(page, lambda: service.count(context.caller, wanted))


@strawberry.type
class Mutation:
    @resolver("Starts a conversation. Select `reread` for what the agent should know. Needs `write`.", Conversation)
    async def start_conversation(self, info: Info, input: Start) -> Held:
        wanted = parse(conversations.StartConversationInput, provided_fields(input))
        return await info.context.services.notebooks.conversations.start(info.context.caller, wanted)

    @resolver("Appends turns, redacted. A conversation that has ended is CONFLICT. Needs `write`.", Conversation)
    async def add_turns(self, info: Info, conversation_id: ConversationId, turns: Turns) -> Held:
        said = parse_each(conversations.TurnInput, map(provided_fields, turns))
        return await info.context.services.notebooks.conversations.add_turns(info.context.caller, conversation_id, said)

    @resolver(
        "Ends a conversation, and leaves a durable job to notice it. One that idles for 30 minutes ends by itself. "
        "Needs `write`.",
        Conversation,
    )
    async def end_conversation(self, info: Info, id: ConversationId) -> Held:
        return await info.context.services.notebooks.conversations.end(info.context.caller, id)

    @resolver(
        "Starts, fills and ends a conversation in one call. An agent that has never had lines is given a few, which "
        "can be edited. Needs `write`.",
        Conversation,
    )
    async def add_conversation(self, info: Info, input: Start, turns: AllTurns) -> Held:
        wanted = parse(
            conversations.AddConversationInput, provided_fields(input) | {"turns": list(map(provided_fields, turns))}
        )
        return await info.context.services.notebooks.conversations.add_whole(info.context.caller, wanted)

    @resolver(
        "Gives an open conversation from a withheld or shared number a key of the caller's own. That person's notes "
        "are added to `reread`. Needs `write`.",
        Conversation,
    )
    async def identify_conversation(self, info: Info, id: ConversationId, contact_key: ContactKey) -> Held:
        wanted = parse(conversations.IdentifyInput, {"id": id, "contact_key": contact_key})
        return await info.context.services.notebooks.conversations.identify(info.context.caller, wanted)

    @resolver("Changes who may read a conversation and what was learned in it. Needs `manage`.", Conversation)
    async def set_conversation_audience(
        self,
        info: Info,
        id: ConversationId,
        audience: Annotated[str | None, argument("One that the key holds, or null for the whole organization.")] = None,
    ) -> Held:
        wanted = parse(conversations.AudienceInput, {"id": id, "audience": audience})
        return await info.context.services.notebooks.conversations.set_audience(info.context.caller, wanted)

    @resolver("Tries again to notice a conversation whose noticing FAILED. Needs `manage`.", Conversation)
    async def retry_noticing(self, info: Info, id: ConversationId) -> Held:
        return await info.context.services.notebooks.conversations.retry(info.context.caller, id)
