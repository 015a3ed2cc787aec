"""An entry's links, and what each was made through.

A link remembers its handles: `id:ENTITY` for an entity id as it was given, and `fields:RECORD` or `user:RECORD` for the
record that raw fields or a user id were filed as. An update replaces only the links of the kinds that it names, and
undoing a merge sends each handle to wherever its record or id leads then.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from kith.entities.models import EntityKind

Links = Mapping[str, Sequence[str]]
"""The handles of each linked entity."""


class Through(StrEnum):
    ID = "id"
    FIELDS = "fields"
    USER = "user"

    def handle(self, target_id: str) -> str:
        return f"{self}:{target_id}"


def relinked(before: Links, replaced: Collection[Through], added: Iterable[tuple[str, str]]) -> Links:
    """`before` without its handles of the `replaced` kinds, and with the `added` (entity, handle) pairs."""
    kept = [
        (e, handle) for e, handles in before.items() for handle in handles if handle.partition(":")[0] not in replaced
    ]
    after: dict[str, list[str]] = {}
    for entity_id, handle in dict.fromkeys([*kept, *added]):
        after.setdefault(entity_id, []).append(handle)
    return after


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
        """An entry that was written with both a user id and a person's fields is either's alone.

        A link to a thing does not make it any less a person's or a company's own.
        """
        links = self.links_at(end)
        if any(link.entity_id == self.entity_id and link.kind is not EntityKind.THING for link in links):
            links = [link for link in links if link.kind is not EntityKind.THING]
        given = [link for link in links for handle in link.through if not handle.startswith(Through.ID)]
        paired = len(given) == 2 and all(link in given and link.kind is EntityKind.PERSON for link in links)
        return self.about(end) and (paired or all(link.entity_id == self.entity_id for link in links))


def wording_ends(
    entry: Mapping[str, Any], revisions: Collection[Mapping[str, Any]], names: Sequence[str]
) -> dict[str, datetime | None]:
    """When each revision's values of these fields last stood, by its id, or None if they still do.

    Words belong to those whom the entry was about then. So words that outlived a link are not that person's.
    """
    ends = {tuple(map(each.get, names)): each["until"] for each in sorted(revisions, key=lambda each: each["until"])}
    ends[tuple(map(entry.get, names))] = None
    return {each["revision_id"]: ends[tuple(map(each.get, names))] for each in revisions if each.get("title")}
