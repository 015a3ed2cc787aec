"""Entities in the graph: finding and listing them."""

from collections.abc import Collection

from kith.core.pagination import Slice, Window
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entities.matching import Profile, things
from kith.entities.models import Entity, EntityFilter, EntityKind
from kith.entities.resolution import Known

_BY_IDS = Statement("entities/by_ids", list[tuple[str, Entity]])
_OF_ENTRIES = Statement("entities/of_entries", tuple[str, list[Entity]])
_POOLS = Statement("entities/pools", tuple[str, str, list[str]])
_LIST = Statement("entities/list", Entity)
_COUNT = Statement("entities/count", int)


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Entity]:
    """What each id reads as: an absorbed one gives the entity that was kept."""
    return dict(await _BY_IDS.one(runner, org=org, ids=list(ids))) if ids else {}


async def of_entries(runner: Runner, org: str, entry_ids: Collection[str]) -> dict[str, list[Entity]]:
    return dict(await _OF_ENTRIES.all(runner, org=org, ids=list(entry_ids)))


async def pools(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Known]:
    """What each entity's records say together."""
    rows = await _POOLS.all(runner, org=org, ids=list(ids)) if ids else []
    return {entity_id: Known(Profile.loads(profile), users) for entity_id, profile, users in rows}


async def page(runner: Runner, org: str, query: str | None, wanted: EntityFilter, window: Window) -> Slice[Entity]:
    """`query` comes from `entity_terms`."""
    return window.slice(await _LIST.all(runner, **_filter(org, query, wanted), **window.parameters()), Entity.cursor)


async def count(runner: Runner, org: str, query: str | None, wanted: EntityFilter) -> int:
    return await _COUNT.one(runner, **_filter(org, query, wanted))


def _filter(org: str, query: str | None, wanted: EntityFilter) -> dict[str, object]:
    kind = wanted.kind or (EntityKind.THING if wanted.type else None)
    of_type = wanted.type and things.folded_type(wanted.type)
    return {"org": org, "query": query, "kind": kind, "type": of_type, "by_kind": kind if query is None else None}
