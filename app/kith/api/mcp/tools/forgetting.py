"""Forgetting notes, which works without the entitlement to notebooks."""

from pydantic import Field

from kith.api.mcp.tools.notes import NOTE_ID
from kith.api.operations import ById, operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Response
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.inputs import Input
from kith.core.organization import OrganizationSettings
from kith.notebooks.models.notes import ContactInput

_SCRUB_DUE = "Whether forgotten text is still in the server's files, out of every tool's reach, until it is scrubbed."


class _AnyAgent(Input):
    agent: str | None = Field(None, description="Only this agent's notes. The default is every agent's.")


class Deleted(Response):
    id: str
    deleted: bool = True


class DeletedNote(Deleted):
    scrub_due: bool = Field(description=_SCRUB_DUE)


class Forgotten(Response):
    """A receipt. It counts only the notes and conversations that you could read."""

    notes_deleted: int
    turns_withdrawn: int
    conversations_left: int
    entries_left: int
    advice: str | None = Field(description="How to remove what is left, if anything is.")
    scrub_due: bool = Field(description=_SCRUB_DUE)


class Retention(Response):
    """In days. Null keeps them for good."""

    transcript_days: float | None
    working_note_days: float | None
    person_note_days: float | None


@operation(Permission.MANAGE, "Delete one note for good. This cannot be undone.", NOTE_ID, destroys=True)
async def delete_note(services: Services, caller: Caller, named: ById) -> DeletedNote:
    forgetting = services.notebooks.forgetting
    deleted = await forgetting.delete_note(caller, named.id)
    return DeletedNote(id=deleted, scrub_due=await forgetting.scrub_due(caller))


@operation(
    Permission.MANAGE,
    "Take a turn and the reply to it out of every search and briefing, with their notes. This cannot be undone.",
    ArgumentAliases({"turn_id": "id"}),
    destroys=True,
)
async def withdraw_turn(services: Services, caller: Caller, named: ById) -> Forgotten:
    return Forgotten.of(await services.notebooks.forgetting.withdraw_turn(caller, named.id))


@operation(
    Permission.MANAGE,
    "Delete a conversation with its transcript and notes. This cannot be undone.",
    ArgumentAliases({"conversation_id": "id"}),
    destroys=True,
)
async def delete_conversation(services: Services, caller: Caller, named: ById) -> Forgotten:
    return Forgotten.of(await services.notebooks.forgetting.delete_conversation(caller, named.id))


@operation(
    Permission.MANAGE,
    "Delete one agent's notes about a person, and withdraw their turns. "
    "Give the contact key exactly as `list_sheets` shows it. "
    "Conversations and other agents' notes stay. This cannot be undone.",
    destroys=True,
)
async def forget_contact(services: Services, caller: Caller, wanted: ContactInput) -> Forgotten:
    return Forgotten.of(await services.notebooks.forgetting.forget_contact(caller, wanted))


@operation(
    Permission.MANAGE,
    "When a person asks to be forgotten: delete every agent's notes about them, and the working notes of their "
    "conversations. It reports the conversations and entries that are left. This cannot be undone.",
    ArgumentAliases(shown=_AnyAgent),
    destroys=True,
)
async def wipe_contact(services: Services, caller: Caller, wanted: ContactInput) -> Forgotten:
    return Forgotten.of(await services.notebooks.forgetting.wipe_contact(caller, wanted))


@operation(
    Permission.ADMIN,
    "Set for how many days the organization keeps transcripts, working notes and notes about people. What is older is "
    "deleted for good. A period that is left out stays as it is, and null keeps them without end.",
    ArgumentAliases(without=["region", "time_zone", "redact_entries", "language"]),
    destroys=True,
)
async def set_retention(services: Services, caller: Caller, periods: OrganizationSettings) -> Retention:
    return Retention.of(await services.organizations.configure(caller, periods))
