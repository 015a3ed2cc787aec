"""Reading entries: by id, in lists, by entity, and in figures.

The methods that take ids in bulk serve the relations of things that the caller was already shown. A key that can
write but not read reaches them through a mutation's answer, and finds them empty.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date, datetime
from itertools import chain, groupby

from kith.core.caller import Caller, Permission
from kith.core.counts import Tally, tallies
from kith.core.errors import Invalid
from kith.core.pagination import Slice, Window
from kith.db.backend import Backend, Service
from kith.entities.models import Whom
from kith.entities.service.entities import Entities
from kith.entries.models import Entry, EntryFilter, EntryStats, Revision, StatusChange
from kith.entries.repository import lists, storage


class Entries(Service):
    def __init__(self, backend: Backend, entities: Entities) -> None:
        super().__init__(backend)
        self._entities = entities

    async def get(self, caller: Caller, entry_id: str) -> Entry | None:
        caller.require(Permission.READ)
        return (await self.by_ids(caller, [entry_id])).get(entry_id)

    async def page(self, caller: Caller, wanted: EntryFilter, window: Window) -> Slice[Entry]:
        caller.require(Permission.READ)
        return await lists.page(self._database, caller.org, wanted.in_zone(caller.organization.time_zone), window)

    async def count(self, caller: Caller, wanted: EntryFilter) -> int:
        caller.require(Permission.READ)
        return await lists.count(self._database, caller.org, wanted.in_zone(caller.organization.time_zone))

    async def subject(self, caller: Caller, whom: Whom, wanted: EntryFilter) -> str | None:
        """The id of the entity that a recall is about, if there is one."""
        caller.require(Permission.READ)
        if whom.fields is not None:
            if whom.entity_id is not None:
                raise Invalid("Give an entity id or fields, not both.", field="fields")
            return await self._entities.id_by_fields(caller, whom.fields)
        if entity_id := whom.entity_id or wanted.entity_id:
            return entity_id
        if wanted.user_id is None:
            raise Invalid("Say whom to recall, by an entity id, fields or a user id.", field="entity_id")
        return await self._entities.id_of_user(caller, wanted.user_id)

    async def stats(self, caller: Caller, wanted: EntryFilter) -> EntryStats:
        caller.require(Permission.READ)
        groups = await lists.groups(self._database, caller.org, wanted.in_zone(caller.organization.time_zone))
        days = Counter(chain.from_iterable(group.days for group in groups))
        return EntryStats(
            total=sum(group.count for group in groups),
            by_day=[Tally(date.fromordinal(day).isoformat(), count) for day, count in sorted(days.items())],
            by_agent=tallies((group.author, group.count) for group in groups),
            by_type=tallies((group.type, group.count) for group in groups),
            by_status=tallies((group.status, group.count) for group in groups),
        )

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Entry]:
        return await storage.by_ids(self._database, caller.org, _readable(caller, ids))

    async def of_entities(
        self,
        caller: Caller,
        ids: Collection[str],
        wanted: EntryFilter,
        window: Window,
        as_of: datetime | None,
        also: Sequence[str] = (),
    ) -> dict[str, Slice[Entry]]:
        """`also` are the ids of more entries, which count as theirs."""
        wanted = wanted.in_zone(caller.organization.time_zone)
        return await lists.pages_of_entities(
            self._database, caller.org, _readable(caller, ids), wanted, window, as_of, also
        )

    async def counts_of_entities(
        self,
        caller: Caller,
        ids: Collection[str],
        wanted: EntryFilter,
        as_of: datetime | None,
        also: Sequence[str] = (),
    ) -> dict[str, int]:
        wanted = wanted.in_zone(caller.organization.time_zone)
        return await lists.counts_of_entities(self._database, caller.org, _readable(caller, ids), wanted, as_of, also)

    async def revisions(self, caller: Caller, ids: Collection[str], window: Window) -> dict[str, Slice[Revision]]:
        return await lists.revisions(self._database, caller.org, _readable(caller, ids), window)

    async def revision_counts(self, caller: Caller, ids: Collection[str]) -> dict[str, int]:
        return await lists.revision_counts(self._database, caller.org, _readable(caller, ids))

    async def status_history(self, caller: Caller, ids: Collection[str]) -> dict[str, list[StatusChange]]:
        versions = await lists.statuses(self._database, caller.org, _readable(caller, ids))
        return {
            entry_id: [next(run) for _, run in groupby(found, key=lambda version: version.status)]
            for entry_id, found in versions.items()
        }


def _readable(caller: Caller, ids: Collection[str]) -> Collection[str]:
    return ids if caller.may(Permission.READ) else ()
