"""Forgetting notes."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.domain.inputs import parse
from kith.domain.notebooks import notes
from kith.graphql.context import Info
from kith.graphql.fields import about, resolver, shown
from kith.graphql.notebooks.inputs import AgentName, ContactKey, NoteId

SCRUB_DUE = (
    "Whether something that this organization has forgotten is still in the store's files, where no query can reach "
    "it. `kith scrub` removes it, and the server runs that by itself."
)


@strawberry.type(description="A receipt. It counts only the notes and conversations that the caller could read.")
class Erasure:
    notes_deleted: int = shown("How many notes went.")
    conversations_deleted: int = shown("How many conversations went, with their transcripts.")
    contacts_deleted: int = shown("Under how many contact keys those were kept.")
    entity_id: ID | None = shown("The entity that went.")
    records_deleted: int = shown("How many records went.")
    entries_deleted: int = shown("How many entries went, with their revisions.")
    shared_entry_ids: list[ID] = shown("The entries that stay because they are about others too.")
    conversations_left: int = shown("How many of the person's conversations are still stored.")
    entries_left: int = shown("How many entries that were about the person are still stored.")
    advice: str | None = shown("How to remove what is left, if anything is.")
    dry_run: bool = shown("If true, nothing went: the figures say what would.")
    scrub_due: bool = shown(SCRUB_DUE)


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
        contact_key: Annotated[str, about("The key exactly as a sheet shows it.")],
        agent: AgentName = None,
    ) -> notes.Erasure:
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
        agent: Annotated[str | None, about("Only this agent's notes. The default is every agent's.")] = None,
    ) -> notes.Erasure:
        wanted = parse(notes.ContactInput, {"agent": agent, "contact_key": contact_key})
        return await info.context.services.notebooks.forgetting.wipe_contact(info.context.caller, wanted)
