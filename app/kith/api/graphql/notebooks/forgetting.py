"""Forgetting notes."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.fields import argument, resolver
from kith.api.graphql.notebooks.inputs import AgentName, ContactKey, NoteId
from kith.api.graphql.privacy.types import Erasure
from kith.core.inputs import parse
from kith.notebooks.models import notes
from kith.privacy import models as erasure


@strawberry.type
class Mutation:
    @resolver("Deletes one note and returns its id. This cannot be undone. Needs `manage`.")
    async def delete_note(self, info: Info, id: NoteId) -> ID:
        return ID(await info.context.services.notebooks.forgetting.delete_note(info.context.caller, id))

    @resolver(
        "Deletes all of one agent's notes about a person, also those that the caller cannot read. It is NOT_FOUND "
        "unless one can be read. This cannot be undone. Needs `manage`.",
        Erasure,
    )
    async def forget_contact(
        self,
        info: Info,
        contact_key: Annotated[str, argument("The key exactly as a sheet shows it.")],
        agent: AgentName = None,
    ) -> erasure.Erasure:
        wanted = parse(notes.ContactInput, {"agent": agent, "contact_key": contact_key})
        return await info.context.services.notebooks.forgetting.forget_contact(info.context.caller, wanted)

    @resolver(
        "Deletes every note about a person, and the working notes of their conversations. Transcripts and entries "
        "stay; `erasePerson` removes those too. This cannot be undone. Needs `manage`.",
        Erasure,
    )
    async def wipe_contact(
        self,
        info: Info,
        contact_key: ContactKey,
        agent: Annotated[str | None, argument("Only this agent's notes. The default is every agent's.")] = None,
    ) -> erasure.Erasure:
        wanted = parse(notes.ContactInput, {"agent": agent, "contact_key": contact_key})
        return await info.context.services.notebooks.forgetting.wipe_contact(info.context.caller, wanted)
