"""The right to erasure: what is one person's, and the receipt that says what went and what was left."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from pydantic import Field, model_validator
from pydantic_core import to_jsonable_python

from kith.core.graph import Node
from kith.core.inputs import Id, Input

MOST_LEFT = 1000
"""How many things a receipt lists for one reason."""


class LeftKind(StrEnum):
    ENTRY = "entry"
    NOTE = "note"
    PAGE = "page"
    CONVERSATION = "conversation"
    RECORD = "record"
    LINE = "line"
    ENTITY = "entity"
    RELATION = "relation"

    @classmethod
    def of(cls, node: Node) -> "LeftKind":
        return cls(node.rules.subject or "")


class LeftReason(StrEnum):
    HOLDER = "holder"
    SHARED_ENTRY = "shared_entry"
    SHARED_KEY = "shared_key"
    SHARED_IDENTIFIER = "shared_identifier"
    WRITTEN_TOGETHER = "written_together"
    SAME_NAME = "same_name"
    NAMESPACE = "namespace"


_ADVICE = {
    LeftReason.HOLDER: "This key names no one person. It is or was held by {ids}: name one of them by their entity id.",
    LeftReason.SHARED_ENTRY: "The shared entries are about others too, so they stay without this person's name and "
    "identifiers. Edit or purge any that still give them away.",
    LeftReason.SHARED_KEY: "Notes or conversations remain under a shared key, and may be somebody else's. Check them.",
    LeftReason.SHARED_IDENTIFIER: "An identifier of theirs stays in texts, since it is held by {ids} too.",
    LeftReason.WRITTEN_TOGETHER: "Their entries were also written for {ids}, which may be the same person.",
    LeftReason.SAME_NAME: "Other texts hold the same name, which may be a namesake's. Check them.",
    LeftReason.NAMESPACE: "Other pages are in a folder that is named like their user id. Check them.",
}


@dataclass(frozen=True, slots=True)
class Left:
    kind: LeftKind
    subject_id: str
    reason: LeftReason


@dataclass(frozen=True, slots=True)
class Erasure:
    """A receipt. It counts and lists only what the caller could read, and holds no words."""

    entity_id: str | None = None
    notes_deleted: int = 0
    conversations_deleted: int = 0
    entries_deleted: int = 0
    records_deleted: int = 0
    contacts_deleted: int = 0
    pages_deleted: int = 0
    revisions_deleted: int = 0
    texts_blanked: int = 0
    shared_entry_ids: Sequence[str] = ()
    notes_left: int = 0
    conversations_left: int = 0
    entries_left: int = 0
    left: Sequence[Left] = ()
    held_by_others: bool = False
    held_as_user_id: bool = False
    """These two are about the key that was named, if it led to no entity."""
    fingerprint: str | None = None
    dry_run: bool = False
    scrub_due: bool = False
    turns_withdrawn: int = 0
    relations_deleted: int = 0

    def audited(self) -> dict[str, int]:
        """Every manager reads the audit log, so it counts nothing that has an audience."""
        counts = {"entries": self.entries_deleted, "records": self.records_deleted, "pages": self.pages_deleted}
        return {name: count for name, count in counts.items() if count}

    @property
    def advice(self) -> str | None:
        if self.fingerprint is None and (self.conversations_left or self.entries_left):
            return "The person's conversations and entries are still stored. Erasing the person removes them too."
        said = []
        if self.held_as_user_id:
            said.append("This key is also somebody's user id: name them by `userId`, or as `user:` and the id.")
        for reason, sentence in _ADVICE.items():
            if ids := [each.subject_id for each in self.left if each.reason is reason]:
                said.append(sentence.format(ids=", ".join(ids[:20])))
            elif reason is LeftReason.HOLDER and self.held_by_others:
                said.append(sentence.format(ids="others, whom a key with `records` is shown"))
        return " ".join(said) or None


class Person(Input):
    entity_id: Id | None = Field(default=None, description="The person's entity.")
    contact_key: Id | None = Field(
        default=None, description="A phone number or email address as people type it, or another handle."
    )
    user_id: Id | None = Field(default=None, description="Your application's own id for the person.")

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        if len(self._names()) != 1:
            raise ValueError("Name the person in exactly one way, such as by an entity id, a contact key or a user id.")
        return self

    def _names(self) -> list[object]:
        return [name for name in (self.entity_id, self.contact_key, self.user_id) if name is not None]


class EraseInput(Person):
    dry_run: bool = Field(default=False, description="Only say what would go.")
    fingerprint: Id | None = Field(
        default=None, description="A dry run's. If what would go has changed since, nothing goes, and it is CONFLICT."
    )


def exported(thing: object, *without: str) -> dict[str, Any]:
    """A dataclass as a person's export shows it."""
    return {name: value for name, value in to_jsonable_python(thing).items() if name not in without}
