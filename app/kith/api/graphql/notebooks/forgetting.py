"""Forgetting notes, turns and conversations."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.notebooks.conversations import ConversationId
from kith.api.graphql.notebooks.inputs import AGENT, CONTACT_KEY, NoteId
from kith.api.graphql.privacy.types import Erasure
from kith.notebooks.models import notes
from kith.privacy import models as erasure


@strawberry.type
class Mutation:
    @resolver(
        "Deletes one note, withdraws the exchange that it came from, and returns its id. This cannot be undone. Needs "
        "`manage`."
    )
    async def delete_note(self, info: Info, id: NoteId) -> ID:
        return ID(await info.context.services.notebooks.forgetting.delete_note(info.context.caller, id))

    @resolver(
        "Takes a turn and the reply to it out of every search and briefing, and deletes the notes that came from them. "
        "They stay in the transcript. This cannot be undone. Needs `manage`.",
        Erasure,
    )
    async def withdraw_turn(self, info: Info, id: Annotated[ID, argument("The turn's id.")]) -> erasure.Erasure:
        return await info.context.services.notebooks.forgetting.withdraw_turn(info.context.caller, id)

    @resolver(
        "Deletes a conversation with its transcript and its notes, apart from confirmed business notes. This cannot "
        "be undone. Needs `manage`.",
        Erasure,
    )
    async def delete_conversation(self, info: Info, id: ConversationId) -> erasure.Erasure:
        return await info.context.services.notebooks.forgetting.delete_conversation(info.context.caller, id)

    @resolver(
        "Deletes all of one agent's notes about a person and withdraws their turns, also those that the caller cannot "
        "read. It is NOT_FOUND unless one can be read. This cannot be undone. Needs `manage`.",
        Erasure,
    )
    @arguments("contact_key", contact_key="The key exactly as a sheet shows it.", agent=AGENT)
    async def forget_contact(self, info: Info, wanted: notes.ContactInput) -> erasure.Erasure:
        return await info.context.services.notebooks.forgetting.forget_contact(info.context.caller, wanted)

    @resolver(
        "Deletes every note about a person and the working notes of their conversations, and withdraws their turns. "
        "Transcripts and entries stay; `erasePerson` removes those too. This cannot be undone. "
        "Needs `manage`.",
        Erasure,
    )
    @arguments("contact_key", contact_key=CONTACT_KEY, agent="Only this agent's notes. The default is every agent's.")
    async def wipe_contact(self, info: Info, wanted: notes.ContactInput) -> erasure.Erasure:
        return await info.context.services.notebooks.forgetting.wipe_contact(info.context.caller, wanted)
