"""Listing and counting entries, and reading their history."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from kith.core.pagination import Slice, Window
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entities.models import USERS_SOURCE
from kith.entities.resolution import record_key
from kith.entries import indexing
from kith.entries.models import Entry, EntryFilter, EntryStatus, EntryType, Revision, StatusChange
from kith.search.models import Facet
from kith.search.repository import indexes, lucene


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


_NARROW, _BROAD = ("source_id", "task_id", "session_id"), ("project", "source_type", "author")
"""The fields of a filter that have an index, narrowest first."""
_MOST_KINDS = 20
"""A page is merged from one for each wanted pair of status and type. More pairs than this match most entries."""
_RECENT_FOR_A_ROW = 20
"""A mark is common if one in this many entries has it."""

_LIST = Statement("entries/lists/list", Entry)
_COUNT = Statement("entries/lists/count", int)
_WRITTEN = Statement("entries/lists/written", int)
_HORIZON = Statement("entries/lists/horizon", datetime)
_NEWEST_OF_AUTHORS = Statement("entries/lists/newest_of_authors", tuple[str, list[Entry]])
_GROUPS = Statement("entries/lists/groups", Group)
_OF_ENTITIES = Statement("entries/lists/of_entities", tuple[str, list[Entry]])
_COUNT_OF_ENTITIES = Statement("entries/lists/count_of_entities", tuple[str, int])
_REVISIONS = Statement("entries/lists/revisions", tuple[str, list[Revision]])
_REVISION_COUNTS = Statement("entries/lists/revision_counts", tuple[str, int])
_STATUSES = Statement("entries/lists/statuses", tuple[str, list[StatusChange]])


async def page(runner: Runner, org: str, wanted: EntryFilter, window: Window) -> Slice[Entry]:
    start = _start(org, wanted, _MOST_KINDS)
    if (
        "marked" in start
        and (recent := await _recent_page(runner, org, wanted, window, str(start["marked"]))) is not None
    ):
        return recent
    return await _page(runner, org, wanted, window, start)


async def count(runner: Runner, org: str, wanted: EntryFilter) -> int:
    if wanted == EntryFilter(statuses=wanted.statuses) and EntryStatus.ACTIVE in wanted.wanted_statuses:
        # Most entries are active, so it is quicker to count those that are left out.
        others = [status for status in EntryStatus if status not in wanted.wanted_statuses]
        left_out = await count(runner, org, EntryFilter(statuses=others)) if others else 0
        return max(await _WRITTEN.one(runner, org=org) - left_out, 0)
    return await _COUNT.one(runner, **_filter(org, wanted) | _start(org, wanted))


async def groups(runner: Runner, org: str, wanted: EntryFilter) -> list[Group]:
    return await _GROUPS.all(runner, **_filter(org, wanted) | _start(org, wanted))


async def newest_of_authors(
    runner: Runner, org: str, wanted: EntryFilter, authors: Collection[str], limit: int
) -> dict[str, list[Entry]]:
    """It reads all that the filter matches, once."""
    parameters = _filter(org, wanted) | _start(org, wanted)
    return dict(await _NEWEST_OF_AUTHORS.all(runner, authors=list(authors), limit=limit, **parameters))


async def pages_of_entities(
    runner: Runner,
    org: str,
    ids: Collection[str],
    wanted: EntryFilter,
    window: Window,
    as_of: datetime | None,
    also: Sequence[str] = (),
) -> dict[str, Slice[Entry]]:
    parameters = {**_filter(org, wanted, as_of), **window.parameters(), "also": list(also) or None}
    rows = await _OF_ENTITIES.all(runner, ids=list(ids), presorted=True, **parameters)
    return {entity_id: window.slice(entries, Entry.cursor) for entity_id, entries in rows}


async def counts_of_entities(
    runner: Runner,
    org: str,
    ids: Collection[str],
    wanted: EntryFilter,
    as_of: datetime | None,
    also: Sequence[str] = (),
) -> dict[str, int]:
    parameters = {**_filter(org, wanted, as_of), "also": list(also) or None}
    return dict(await _COUNT_OF_ENTITIES.all(runner, ids=list(ids), **parameters))


async def revisions(runner: Runner, org: str, ids: Collection[str], window: Window) -> dict[str, Slice[Revision]]:
    rows = await _REVISIONS.all(runner, org=org, ids=list(ids), now=now(), **window.parameters())
    return {entry_id: window.slice(found, Revision.cursor) for entry_id, found in rows}


async def revision_counts(runner: Runner, org: str, ids: Collection[str]) -> dict[str, int]:
    return dict(await _REVISION_COUNTS.all(runner, org=org, ids=list(ids)))


async def statuses(runner: Runner, org: str, ids: Collection[str]) -> dict[str, list[StatusChange]]:
    """The status of every version of each entry, oldest first."""
    return dict(await _STATUSES.all(runner, org=org, ids=list(ids)))


async def _page(
    runner: Runner, org: str, wanted: EntryFilter, window: Window, start: Mapping[str, object]
) -> Slice[Entry]:
    parameters = {**_filter(org, wanted), **start, **window.parameters()}
    rows = await _LIST.all(runner, presorted=start.get("bound"), **parameters)
    return window.slice(rows, Entry.cursor)


async def _recent_page(
    runner: Runner, org: str, wanted: EntryFilter, window: Window, marked: str
) -> Slice[Entry] | None:
    """The page, if the newest entries settle it, as they do for a mark so common that it is slow to collect.

    It looks ten times as far back each time, until that would mean reading more entries than have the mark.
    """
    before = min(filter(None, [wanted.until, window.after and window.after.at]), default=None)
    skip = _RECENT_FOR_A_ROW * max(window.first, 10)
    while True:
        horizon = await _HORIZON.first(runner, org=org, before=before, skip=skip)
        if horizon is None or (wanted.since and wanted.since >= horizon):
            return await _page(runner, org, wanted, window, _through("time"))
        found = await _page(runner, org, wanted.model_copy(update={"since": horizon}), window, _through("time"))
        if found.has_next_page:
            return found
        skip *= 10
        _, [marks] = await indexes.matches(runner, org, [indexing.space(org)], [marked], skip)
        if marks < skip:
            return None


def _start(org: str, wanted: EntryFilter, most_kinds: int | None = None) -> dict[str, object]:
    """Where a statement starts: at whichever part of the filter is likely to match least.

    Neo4j's own choice goes by averages over all organizations, and seldom keeps the order of an index.
    """
    if wanted.entity_id is not None or wanted.user_id is not None:
        return {"bound": True}
    if name := next((name for name in _NARROW if getattr(wanted, name) is not None), None):
        return _through(name)
    if indexing.marked(wanted):
        # No index but the full-text one can hold a list. A purged entry has no passages, and no marks either.
        scope = indexing.scopes(org, wanted, None, now())[0]
        facets = dict(scope.facets)
        facets.pop(Facet.STATUS, None)
        return {"bound": True, "marked": lucene.in_scope(replace(scope, facets=facets, alive_at=None, ended_by=None))}
    if name := next((name for name in _BROAD if getattr(wanted, name) is not None), None):
        return _through(name)
    kinds = {
        (EntryStatus.ACTIVE if status is EntryStatus.LAPSED else status, kind)
        for status in wanted.wanted_statuses
        for kind in wanted.types or EntryType
        if status is not EntryStatus.LAPSED or kind is EntryType.INTENT
    }
    if most_kinds is not None and len(kinds) > most_kinds:
        return _through("time")
    return {"by_kind": list(kinds), "types": None}


def _through(index: str) -> dict[str, object]:
    return {f"by_{index}": True}


def _filter(org: str, wanted: EntryFilter, as_of: datetime | None = None) -> dict[str, object]:
    return dict(wanted) | {
        "org": org,
        "statuses": wanted.wanted_statuses,
        "user_key": wanted.user_id and record_key(org, USERS_SOURCE, wanted.user_id),
        "values": indexing.marked(wanted) or None,
        "as_of": as_of,
        "now": as_of or now(),
    }
