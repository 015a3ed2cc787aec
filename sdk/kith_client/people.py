"""Forgetting, erasing and exporting a person. Everything here needs `manage`."""

from dataclasses import dataclass
from typing import Any, Literal

from kith_client._internal.operations import mutation, query
from kith_client._internal.steps import Calls, Mode, Steps, call
from kith_client.errors import Invalid


@dataclass(frozen=True, slots=True)
class Left:
    """Something that an erasure left, and why."""

    kind: Literal["entry", "note", "page", "conversation", "record", "line", "entity"]
    subject_id: str
    reason: Literal[
        "holder", "shared_entry", "shared_key", "shared_identifier", "written_together", "same_name", "namespace"
    ]


@dataclass(frozen=True, slots=True)
class Erasure:
    """The receipt for what was deleted, and what is left."""

    dry_run: bool
    entity_id: str | None
    notes_deleted: int
    conversations_deleted: int
    contacts_deleted: int
    records_deleted: int
    entries_deleted: int
    shared_entry_ids: list[str]
    """The entries that stay because they are about somebody else too."""
    conversations_left: int
    entries_left: int
    advice: str | None
    scrub_due: bool
    """Whether what the organization has forgotten is still in the store's files."""
    pages_deleted: int
    revisions_deleted: int
    texts_blanked: int
    notes_left: int
    left: list[Left]
    fingerprint: str | None
    turns_withdrawn: int


_FORGET = mutation("forgetContact(contactKey: String!, agent: String)", Erasure)
_WIPE = mutation("wipeContact(contactKey: String!, agent: String)", Erasure)
_ERASE_ENTITY = mutation("eraseEntity(id: ID!, dryRun: Boolean!, fingerprint: ID)", Erasure)
_ERASE_PERSON = mutation("erasePerson(contactKey: String, userId: ID, dryRun: Boolean!, fingerprint: ID)", Erasure)
_SCRUB_DUE = query("scrubDue", bool)
_EXPORT = query("exportPerson(entityId: ID, contactKey: String, userId: ID)", dict[str, Any])


class People(Calls[Mode]):
    @call
    def forget(self, contact_key: str, *, agent: str | None = None) -> Steps[Erasure]:
        """Delete one agent's notes about a person and withdraw their turns, by the key exactly as it is stored."""
        return _FORGET(contact_key=contact_key, agent=agent)

    @call
    def wipe(self, contact_key: str, *, agent: str | None = None) -> Steps[Erasure]:
        """Delete every agent's notes about a person for good, or those of the one named. Transcripts stay."""
        return _WIPE(contact_key=contact_key, agent=agent)

    @call
    def erase(
        self,
        *,
        entity_id: str | None = None,
        contact_key: str | None = None,
        user_id: str | None = None,
        dry_run: bool = False,
        fingerprint: str | None = None,
    ) -> Steps[Erasure]:
        """Delete what is held on a person for good, and blank them out of the texts that stay.

        `dry_run` only counts. Given a dry run's `fingerprint`, it raises `Conflict` if what would go has changed.
        """
        how = {"dry_run": dry_run, "fingerprint": fingerprint}
        if entity_id is None:
            return (yield from _ERASE_PERSON(contact_key=contact_key, user_id=user_id, **how))
        if contact_key is not None or user_id is not None:
            raise Invalid("Name the person in one way only.", field="entity_id")
        return (yield from _ERASE_ENTITY(id=entity_id, **how))

    @call
    def scrub_due(self) -> Steps[bool]:
        """Whether anything that the organization has forgotten, in any way, is still in the store's files."""
        return _SCRUB_DUE()

    @call
    def export(
        self, *, entity_id: str | None = None, contact_key: str | None = None, user_id: str | None = None
    ) -> Steps[dict[str, Any]]:
        """Everything that is held on a person, as JSON. Also needs `read` and `records`."""
        return _EXPORT(entity_id=entity_id, contact_key=contact_key, user_id=user_id)
