"""Listing and counting entries, and reading their history."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from kith.domain.entities import USERS_SOURCE
from kith.domain.entries import Entry, EntryFilter, EntryStatus, EntryType, Revision, StatusChange
from kith.domain.filing import record_key
from kith.domain.paging import Slice, Window
from kith.domain.times import now
from kith.store.database import Runner
from kith.store.statements import Statement


@dataclass(frozen=True, slots=True)
class Group:
    """The entries that share an author, a type and a status."""

    author: str
    type: EntryType
    status: EntryStatus
    days: list[int]
    """The ordinal of the UTC day on which each occurred."""

    @property
    def count(self) -> int:
        return len(self.days)


_LIST = Statement("entries/list", Entry)
_COUNT = Statement("entries/count", int)
_GROUPS = Statement("entries/groups", Group)
_OF_ENTITIES = Statement("entries/of_entities", tuple[str, list[Entry]])
_COUNT_OF_ENTITIES = Statement("entries/count_of_entities", tuple[str, int])
_REVISIONS = Statement("entries/revisions", tuple[str, list[Revision]])
_REVISION_COUNTS = Statement("entries/revision_counts", tuple[str, int])
_STATUSES = Statement("entries/statuses", tuple[str, list[StatusChange]])


async def page(runner: Runner, org: str, wanted: EntryFilter, window: Window) -> Slice[Entry]:
    return window.slice(await _LIST.all(runner, **_filter(org, wanted), **window.parameters()), Entry.cursor)


async def count(runner: Runner, org: str, wanted: EntryFilter) -> int:
    return await _COUNT.one(runner, **_filter(org, wanted))


async def groups(runner: Runner, org: str, wanted: EntryFilter) -> list[Group]:
    return await _GROUPS.all(runner, **_filter(org, wanted))


async def pages_of_entities(
    runner: Runner, org: str, ids: Collection[str], wanted: EntryFilter, window: Window, as_of: datetime | None
) -> dict[str, Slice[Entry]]:
    rows = await _OF_ENTITIES.all(runner, ids=list(ids), **_filter(org, wanted, as_of), **window.parameters())
    return {entity_id: window.slice(entries, Entry.cursor) for entity_id, entries in rows}


async def counts_of_entities(
    runner: Runner, org: str, ids: Collection[str], wanted: EntryFilter, as_of: datetime | None
) -> dict[str, int]:
    return dict(await _COUNT_OF_ENTITIES.all(runner, ids=list(ids), **_filter(org, wanted, as_of)))


async def revisions(runner: Runner, org: str, ids: Collection[str], window: Window) -> dict[str, Slice[Revision]]:
    rows = await _REVISIONS.all(runner, org=org, ids=list(ids), now=now(), **window.parameters())
    return {entry_id: window.slice(found, Revision.cursor) for entry_id, found in rows}


async def revision_counts(runner: Runner, org: str, ids: Collection[str]) -> dict[str, int]:
    return dict(await _REVISION_COUNTS.all(runner, org=org, ids=list(ids)))


async def statuses(runner: Runner, org: str, ids: Collection[str]) -> dict[str, list[StatusChange]]:
    """The status of every version of each entry, oldest first."""
    return dict(await _STATUSES.all(runner, org=org, ids=list(ids)))


def _filter(org: str, wanted: EntryFilter, as_of: datetime | None = None) -> dict[str, object]:
    return dict(wanted) | {
        "org": org,
        "statuses": wanted.wanted_statuses,
        "user_key": wanted.user_id and record_key(org, USERS_SOURCE, wanted.user_id),
        "as_of": as_of,
        "now": as_of or now(),
    }
