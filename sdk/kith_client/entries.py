"""Entries: what agents decided or found out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, TypedDict, Unpack

from kith_client._internal.operations import Listing, lookup, mutation
from kith_client._internal.scope import refuse_none
from kith_client._internal.shapes import At, wire
from kith_client._internal.steps import Calls, Mode, Steps, call

EntryType = Literal[
    "decision", "investigation", "pattern", "knowledge", "intent", "expertise", "task", "brief",
    "finding", "proof", "goal", "checkpoint", "budget", "incident", "review", "regression", "fact", "preference",
]  # fmt: skip
EntryStatus = Literal["active", "superseded", "resolved", "archived", "lapsed"]


@dataclass(frozen=True, slots=True)
class Entry:
    """Something that an agent decided or found out. The whole organization can read it."""

    id: str
    entry_type: Annotated[EntryType, At("type")]
    status: EntryStatus
    title: str
    content: str | None
    author: Annotated[str, At("author.name")]
    entity_ids: Annotated[list[str], At("entities.id")]
    summary: str | None
    tags: list[str]
    metadata: Any
    source_names: list[str]
    source_id: str | None
    source_type: str | None
    session_id: str | None
    task_id: str | None
    project: str | None
    redactions: int
    """How many sensitive numbers were replaced in it."""
    occurred_at: datetime
    created_at: datetime
    lapses_at: datetime | None


class EntryFields(TypedDict, total=False):
    """What can be said of an entry besides its content."""

    title: str | None
    entry_type: EntryType | None
    summary: str | None
    tags: Sequence[str] | None
    metadata: Any
    entity_ids: Sequence[str] | None
    entity_fields: Mapping[str, Any] | None
    user_id: str | None
    source_names: Sequence[str] | None
    source_id: str | None
    source_type: str | None
    session_id: str | None
    task_id: str | None
    project: str | None
    author: str | None
    occurred_at: datetime | None
    time_zone: str | None


class EntryInput(EntryFields, total=False):
    """A whole entry, as one item of a batch or as the changes to one."""

    content: str | None


class EntryFilter(TypedDict, total=False):
    """Which entries are wanted. All of the given fields must match."""

    entry_type: EntryType | Sequence[EntryType] | None
    status: EntryStatus | Sequence[EntryStatus] | None
    tags: Sequence[str] | None
    author: str | None
    entity_id: str | None
    project: str | None
    session_id: str | None
    task_id: str | None
    source_id: str | None
    source_type: str | None
    source_name: str | None
    metadata: Mapping[str, Any] | None
    since: datetime | None
    until: datetime | None


def entry_input(fields: Mapping[str, Any], *, nulls: bool = False) -> dict[str, Any]:
    return wire(fields, nulls=nulls, entry_type="type")


def entry_filter(wanted: Mapping[str, Any], user_id: str | None) -> dict[str, Any]:
    return wire({**wanted, "user_id": user_id}, entry_type="types", status="statuses")


_GET = lookup("entry(id: ID!)", Entry)
_LIST = Listing("entries(filter: EntryFilter)", Entry)
_MANY = mutation("memorizeMany(inputs: [MemorizeInput!]!).entry", list[Entry])
_UPDATE = mutation("updateEntry(id: ID!, input: MemorizeInput!).entry", Entry)
_SET_STATUS = mutation("setEntryStatus(id: ID!, status: EntryStatus!, supersededBy: ID)", Entry)
_PURGE = mutation("purgeEntry(id: ID!)", Entry)


class Entries(Calls[Mode]):
    @call
    def get(self, id: str) -> Steps[Entry | None]:
        """The entry with this id, or None."""
        return _GET(id=id)

    @call
    def latest(
        self, limit: int | None = 20, *, user_id: str | None = None, **wanted: Unpack[EntryFilter]
    ) -> Steps[list[Entry]]:
        """The entries that match, newest first. A limit of None gives all of them."""
        return _LIST(limit, filter=entry_filter(wanted, user_id))

    @call
    def memorize_many(self, entries: Sequence[EntryInput]) -> Steps[list[Entry]]:
        """Store up to 500 entries in order, all or nothing."""
        for each in entries:
            refuse_none(each)
        return _MANY(inputs=[entry_input(each) for each in entries])

    @call
    def update(self, id: str, **changes: Unpack[EntryInput]) -> Steps[Entry]:
        """Change an entry, keeping its earlier wording as a revision. An omitted field stays, and None clears one."""
        return _UPDATE(id=id, input=entry_input(changes, nulls=True))

    @call
    def set_status(self, id: str, status: EntryStatus, *, superseded_by: str | None = None) -> Steps[Entry]:
        """Change an entry's status. A superseded one may name its replacement."""
        return _SET_STATUS(id=id, status=status, superseded_by=superseded_by)

    @call
    def purge(self, id: str) -> Steps[Entry]:
        """Remove an entry's words and revisions for good. Needs `manage`."""
        return _PURGE(id=id)
