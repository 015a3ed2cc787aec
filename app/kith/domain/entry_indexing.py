"""Entries in the search layer's terms."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from kith.domain.entries import Entry, EntryFilter, EntryStatus
from kith.domain.ids import token
from kith.domain.indexing import Card, Facet, Scope
from kith.domain.passages import entry_passages

_FACETS = {
    Facet.AUTHOR: "author",
    Facet.PROJECT: "project",
    Facet.SESSION: "session_id",
    Facet.TASK: "task_id",
    Facet.SOURCE: "source_id",
    Facet.SOURCE_TYPE: "source_type",
}
"""The facets that an entry and a filter hold under the same name."""


def space(org: str) -> str:
    return token(org, "entries")


class Wording(NamedTuple):
    """The part of an entry that search reads."""

    title: str
    summary: str | None
    content: str | None
    tags: tuple[str, ...]

    @classmethod
    def of(cls, entry: Entry) -> "Wording":
        return cls(entry.title, entry.summary, entry.content, tuple(entry.tags))

    def size(self) -> int:
        return len(self.title) + len(self.summary or "") + len(self.content or "")

    def texts(self) -> list[str]:
        return entry_passages(*self)


def card(org: str, entry: Entry, entity_ids: Iterable[str]) -> Card:
    active = entry.status in (EntryStatus.ACTIVE, EntryStatus.LAPSED)
    return Card(
        owner=entry.id,
        space=space(org),
        at=entry.occurred_at,
        facets={facet: getattr(entry, name) for facet, name in _FACETS.items()}
        | {Facet.TYPE: entry.type, Facet.STATUS: EntryStatus.ACTIVE if active else entry.status},
        marks=_marks(entry.tags, entry.source_names),
        entities=list(entity_ids),
        position=entry.position,
        replaced_by=entry.replaced_by,
        ends_at=entry.lapses_at if active else None,
    )


def scopes(org: str, wanted: EntryFilter, entity_id: str | None, moment: datetime) -> list[Scope]:
    """The scopes that together hold what the filter matches. An index cannot take an OR, so there may be two."""
    facets: dict[Facet, Sequence[str]] = {
        facet: [value] for facet, name in _FACETS.items() if (value := getattr(wanted, name)) is not None
    }
    if wanted.types:
        facets[Facet.TYPE] = wanted.types
    marks = _marks(wanted.tags or (), [wanted.source_name] if wanted.source_name else [])
    scope = Scope(space(org), facets, marks, entity_id, wanted.since, wanted.until)
    found = []
    if stored := [status for status in wanted.wanted_statuses if status is not EntryStatus.LAPSED]:
        found.append(replace(scope, facets={**facets, Facet.STATUS: stored}, alive_at=moment))
    if EntryStatus.LAPSED in wanted.wanted_statuses:
        found.append(replace(scope, ended_by=moment))
    return found


def _marks(tags: Iterable[str], source_names: Iterable[str]) -> list[str]:
    return [*(f"tag:{tag}" for tag in tags), *(f"source:{name}" for name in source_names)]
