"""The right to erasure: what is one person's, and the receipt that says what went and what was left."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from kith.domain.entities import EntityKind
from kith.domain.links import Through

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


class LeftReason(StrEnum):
    HOLDER = "holder"
    SHARED_ENTRY = "shared_entry"
    SHARED_KEY = "shared_key"
    SHARED_IDENTIFIER = "shared_identifier"
    WRITTEN_TOGETHER = "written_together"
    SAME_NAME = "same_name"
    NAMESPACE = "namespace"


_ADVICE = {
    LeftReason.HOLDER: "This key names no one person. It is held by {ids}: name one of them by their entity id.",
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

    def dumps(self) -> str:
        return _RECEIPT.dump_json(self).decode()

    @classmethod
    def loads(cls, text: str) -> "Erasure":
        return _RECEIPT.validate_json(text)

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


_RECEIPT = TypeAdapter(Erasure)


class EntryLink(NamedTuple):
    entity_id: str
    kind: EntityKind
    through: Sequence[str]
    since: datetime
    until: datetime | None


@dataclass(frozen=True, slots=True)
class LinkHistory:
    """The links that an entry has or had, as they bear on one entity."""

    entity_id: str
    links: Sequence[EntryLink]

    def links_at(self, end: datetime | None) -> list[EntryLink]:
        """The links that stood just before a time, or else those that stand now."""
        if end is None:
            return [link for link in self.links if link.until is None]
        begun = [link for link in self.links if link.since < end or link.since == link.until == end]
        return [link for link in begun if link.until is None or link.until >= end]

    def about(self, end: datetime | None = None) -> bool:
        return any(link.entity_id == self.entity_id for link in self.links_at(end))

    def alone(self, end: datetime | None = None) -> bool:
        """An entry that was written with both a user id and a person's fields is either's alone."""
        links = self.links_at(end)
        ways = sorted((handle.partition(":")[0], link.kind) for link in links for handle in link.through)
        paired = ways == [(Through.FIELDS, EntityKind.PERSON), (Through.USER, EntityKind.PERSON)]
        return self.about(end) and (paired or all(link.entity_id == self.entity_id for link in links))


def wording_ends(entry: Mapping[str, Any], revisions: Collection[Mapping[str, Any]]) -> dict[str, datetime | None]:
    """When each revision's words last stood, by its id, or None if they still do.

    Words belong to those whom the entry was about then. So words that outlived a link are not that person's.
    """

    def words(values: Mapping[str, Any]) -> object:
        return values.get("content") or tuple(values.get(name) for name in ("title", "summary", "metadata"))

    ends = {words(each): each["until"] for each in sorted(revisions, key=lambda each: each["until"])}
    ends[words(entry)] = None
    return {each["revision_id"]: ends[words(each)] for each in revisions if each.get("title")}


def tombstone_id(org: str, secret: str, record_key: str) -> str:
    """Without the organization's secret, it cannot be tested against a guessed id."""
    return f"{org}:{hmac.digest(secret.encode(), record_key.encode(), 'sha256').hex()[:32]}"
