"""An entity's relations, its neighbourhood, and the path between two."""

from collections.abc import Collection
from dataclasses import dataclass, field

from kith.core.caller import Caller, Permission
from kith.core.errors import Invalid, existing
from kith.core.pagination import Slice, Window
from kith.db.backend import Backend, Service
from kith.entities.repository import entities, records
from kith.entities.service.entities import Entities
from kith.entities.service.naming import id_by_name
from kith.relations.models import DEEPEST, Relation, RelationEnd, RelationFilter, Sight
from kith.relations.repository import relations


@dataclass(slots=True)
class Neighbourhood:
    entity_ids: list[str]
    """The nearest first."""
    relations: list[Relation] = field(default_factory=list)
    truncated: bool = False


class Relations(Service):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._entities = Entities(backend)

    async def entity_at(self, caller: Caller, end: RelationEnd) -> str:
        """The id of the entity that `end` names. Nothing is made, and an unknown one has the empty id."""
        caller.require(Permission.READ)
        if end.name:
            return await id_by_name(self._database, caller, end.name, "of")
        if end.user_id:
            return await self._entities.id_of_user(caller, end.user_id) or ""
        if end.fields:
            return await self._entities.id_by_fields(caller, end.fields) or ""
        if end.record_id:
            filed = await records.by_ids(self._database, caller.org, [end.record_id])
            return next((each.entity_id for each in filed.values()), "")
        entity = await self._entities.get(caller, end.entity_id or "")
        return entity.id if entity else ""

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Relation]:
        return await relations.by_ids(self._database, Sight.of(caller), _visible(caller, ids))

    async def of_entities(
        self, caller: Caller, ids: Collection[str], wanted: RelationFilter, window: Window
    ) -> dict[str, Slice[Relation]]:
        return await relations.of_entities(self._database, Sight.of(caller), _visible(caller, ids), wanted, window)

    async def counts(self, caller: Caller, ids: Collection[str], wanted: RelationFilter) -> dict[str, int]:
        return await relations.counts(self._database, Sight.of(caller), _visible(caller, ids), wanted)

    async def neighbourhoods(
        self, caller: Caller, ids: Collection[str], wanted: RelationFilter, depth: int, limit: int
    ) -> dict[str, Neighbourhood]:
        """Breadth first, with one statement for each level of them all."""
        self._limits.check_page(limit, "limit")
        if not 1 <= depth <= DEEPEST:
            raise Invalid(f"The depth must be from 1 to {DEEPEST}.", field="depth")
        found, known = {each: Neighbourhood([each]) for each in ids}, dict[str, list[Relation]]()
        frontiers = {each: [each] for each in _visible(caller, ids)}
        for _ in range(depth):
            unread = {each for frontier in frontiers.values() for each in frontier} - known.keys()
            known |= await relations.around(self._database, Sight.of(caller), unread, limit + 1, wanted)
            frontiers = {root: _grow(found[root], frontier, known, limit) for root, frontier in frontiers.items()}
        return found

    async def path(self, caller: Caller, from_id: str, to_id: str, wanted: RelationFilter) -> list[Relation] | None:
        caller.require(Permission.READ)
        found = await entities.by_ids(self._database, caller.org, [from_id, to_id])
        start, goal = existing(found.get(from_id), "entity", "from_id"), existing(found.get(to_id), "entity", "to_id")
        if start.id == goal.id:
            return []
        return await relations.path(self._database, Sight.of(caller), start.id, goal.id, wanted)


def _grow(grown: Neighbourhood, frontier: list[str], known: dict[str, list[Relation]], limit: int) -> list[str]:
    """Adds the frontier's relations, and returns the next frontier."""
    seen, reached = {each.id for each in grown.relations}, len(grown.entity_ids)
    for entity_id, relation in ((e, each) for e in frontier for each in known.get(e, ()) if each.id not in seen):
        if len(seen) == limit:
            grown.truncated = True
            return []
        seen.add(relation.id)
        grown.relations.append(relation)
        if relation.other(entity_id) not in grown.entity_ids:
            grown.entity_ids.append(relation.other(entity_id))
    return grown.entity_ids[reached:]


def _visible(caller: Caller, ids: Collection[str]) -> Collection[str]:
    return ids if caller.may(Permission.READ) else ()
