"""Entries in the search layer's terms."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from kith.core.fields import Form, declared
from kith.core.ids import token
from kith.core.time import local
from kith.entries.drafts import default_title
from kith.entries.models import Entry, EntryFilter, EntryStatus
from kith.search.chunking import entry_passages
from kith.search.models import Facet, PassageMetadata, Scope
from kith.search.periods import mentioned_periods

_FACETS = {Facet(field.facet): name for name, field in declared(Entry).items() if field.facet}
"""An entry and a filter hold these under the same name."""
_MARKED = {name: field for name, field in declared(Entry).items() if field.mark}
_LONGEST_REMARK = 2000
_LEADING = ("title", "summary", "content")
_ALSO_SEARCHED = [
    name for name, field in declared(Entry).items() if field.form is Form.SEARCHED and name not in _LEADING
]


def space(org: str) -> str:
    return token(org, "entries")


class Wording(NamedTuple):
    """The part of an entry that search reads."""

    title: str
    summary: str | None
    content: str | None
    others: tuple[str, ...]
    """Its tags, and whatever else is searched."""

    @classmethod
    def of(cls, entry: Entry) -> "Wording":
        return cls(
            entry.title, entry.summary, entry.content, tuple(v for name in _ALSO_SEARCHED for v in _values(entry, name))
        )

    def size(self) -> int:
        return len(self.title) + len(self.summary or "") + len(self.content or "")

    def texts(self) -> list[str]:
        return entry_passages(*self)


def text_of(entry: Entry) -> str:
    """Its words, as a reader is shown them."""
    title = "" if entry.title == default_title(entry.content) else entry.title
    return "\n".join(filter(None, (title, entry.summary, entry.content)))


def said_at(entry: Entry) -> datetime | None:
    """What its "yesterday" counts from. None for a document, which was not written on the day that it was stored."""
    return local(entry.occurred_at, entry.time_zone) if len(entry.content or "") <= _LONGEST_REMARK else None


def passage_metadata(org: str, entry: Entry, entity_ids: Iterable[str]) -> PassageMetadata:
    active = entry.status in (EntryStatus.ACTIVE, EntryStatus.LAPSED)
    return PassageMetadata(
        owner=entry.id,
        space=space(org),
        at=entry.occurred_at,
        facets={facet: getattr(entry, name) for facet, name in _FACETS.items()}
        | {Facet.TYPE: entry.type, Facet.STATUS: EntryStatus.ACTIVE if active else entry.status},
        marks=[f"{field.mark}:{value}" for name, field in _MARKED.items() for value in _values(entry, name)],
        entities=list(entity_ids),
        position=entry.position,
        replaced_by=entry.replaced_by,
        ends_at=entry.lapses_at if active else None,
        dates=mentioned_periods(text_of(entry), said) if (said := said_at(entry)) else (),
    )


def scopes(org: str, wanted: EntryFilter, entity_id: str | None, moment: datetime) -> list[Scope]:
    """The scopes that together hold what the filter matches. An index cannot take an OR, so there may be two."""
    facets: dict[Facet, Sequence[str]] = {
        facet: [value] for facet, name in _FACETS.items() if (value := getattr(wanted, name)) is not None
    }
    if wanted.types:
        facets[Facet.TYPE] = wanted.types
    marks = [f"{_MARKED[name].mark}:{value}" for name, value in marked(wanted)]
    scope = Scope(
        [space(org)], facets, marks, [entity_id] if entity_id else (), wanted.since, wanted.until, by_name=True
    )
    found = []
    if stored := [status for status in wanted.wanted_statuses if status is not EntryStatus.LAPSED]:
        found.append(replace(scope, facets={**facets, Facet.STATUS: stored}, alive_at=moment))
    if EntryStatus.LAPSED in wanted.wanted_statuses:
        found.append(replace(scope, ended_by=moment))
    return found


def marked(wanted: EntryFilter) -> list[tuple[str, str]]:
    """The fields with a mark that a filter asks for, each with a value that it must have."""
    return [(name, value) for name, field in _MARKED.items() for value in _values(wanted, field.filter or name)]


def _values(holder: object, name: str) -> Sequence[str]:
    value = getattr(holder, name)
    return [value] if isinstance(value, str) else value or ()
