"""Records, and the identifiers by which their entities are found."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from kith.core.changes import Action, Subject
from kith.core.ids import token
from kith.core.pagination import Slice, Window
from kith.core.pii.index import indexed
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.entities import terms
from kith.entities.matching import MAX_HOLDERS, Profile, pool
from kith.entities.matching.directories import SourceSample
from kith.entities.matching.typo_rate import TypoRate
from kith.entities.models import EntityKind, Record
from kith.entities.resolution import Filed, Incoming, Known, ResolutionContext


@dataclass(frozen=True, slots=True)
class _ContextRow:
    population: int
    typo_rate: TypoRate
    records: list[Filed]
    holders: list[tuple[str, int]]
    holding: list[tuple[str, list[str]]]
    entities: list[tuple[str, str, list[str], list[str]]]
    samples: list[tuple[str, SourceSample]]


_CONTEXT = Statement("entities/records/context", _ContextRow)
_ENTITY_OF = Statement("entities/records/entity_of", str)
_BY_EXTERNAL_ID = Statement("entities/records/entities_by_external_id", str)
_BY_IDS = Statement("entities/records/by_ids", Record)
_OF_ENTITIES = Statement("entities/records/of_entities", tuple[str, list[Record]])
_COUNTS = Statement("entities/records/count_of_entities", tuple[str, int])
_CREATE_ENTITIES = Command("entities/records/create_entities")
_SAVE = Command("entities/records/save")
_SAVE_PROFILES = Command("entities/records/save_profiles")
_PROFILES = Statement("entities/records/profiles", tuple[str, EntityKind, list[str], list[str]])
_SAVE_TYPO_RATE = Command("entities/records/save_typo_rate")
_SAVE_POOLS = Command("entities/records/save_pools")


async def context(runner: Runner, org: str, incoming: Sequence[Incoming]) -> ResolutionContext:
    """All that resolving these records needs to know of the graph."""
    record_keys = {record.key for each in incoming for record in (each, each.user) if record}
    profiles = [profile for record in incoming for profile in record.readings()]
    blocking = {token(org, key): key for key in {key for profile in profiles for key in profile.keys}}
    counted = {token(org, key): key for key in {key for profile in profiles for key in profile.counted}} | blocking
    found = await _CONTEXT.one(
        runner,
        org=org,
        record_keys=list(record_keys),
        blocking=list(blocking),
        counted=list(counted),
        max_holders=MAX_HOLDERS,
        sampled=list({record.source_name for record in incoming if record.sampled}),
    )
    return ResolutionContext(
        population=found.population,
        typo_rate=found.typo_rate,
        records={record.key: record for record in found.records},
        holders={counted[identifier]: count for identifier, count in found.holders},
        holding={blocking[identifier]: entity_ids for identifier, entity_ids in found.holding},
        entities={entity_id: Known(Profile.loads(profile), users) for entity_id, profile, users, _ in found.entities},
        apart={entity_id: apart for entity_id, _, _, apart in found.entities},
        samples=dict(found.samples),
    )


async def entity_of(runner: Runner, org: str, record_key: str) -> str | None:
    return await _ENTITY_OF.first(runner, org=org, key=record_key)


async def entities_by_external_id(runner: Runner, org: str, external_id: str) -> list[str]:
    return await _BY_EXTERNAL_ID.all(runner, org=org, external_id=external_id)


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Record]:
    return {record.id: record for record in await _BY_IDS.all(runner, org=org, ids=list(ids))}


async def of_entities(runner: Runner, org: str, ids: Collection[str], window: Window) -> dict[str, Slice[Record]]:
    rows = await _OF_ENTITIES.all(runner, org=org, ids=list(ids), **window.parameters())
    return {entity_id: window.slice(found, Record.cursor) for entity_id, found in rows}


async def counts_of_entities(runner: Runner, org: str, ids: Collection[str]) -> dict[str, int]:
    return dict(await _COUNTS.all(runner, org=org, ids=list(ids)))


async def create_entities(transaction: Transaction, created: Mapping[str, EntityKind]) -> None:
    if created:
        transaction.record(Subject.ENTITY, Action.CREATED, created)
        rows = [{"id": entity_id, "kind": kind} for entity_id, kind in created.items()]
        await _CREATE_ENTITIES.run(transaction, org=transaction.org, rows=rows, now=transaction.now)


async def save(transaction: Transaction, filed: Collection[Filed]) -> None:
    if filed:
        transaction.record(Subject.RECORD, Action.UPDATED, (record.id for record in filed))
        await _SAVE.run(
            transaction,
            org=transaction.org,
            rows=[indexed(transaction.org, "Record", properties(each)) for each in filed],
            now=transaction.now,
        )


async def save_profiles(transaction: Transaction, profiles: Mapping[str, str]) -> None:
    transaction.record(Subject.RECORD, Action.UPDATED, profiles)
    await _SAVE_PROFILES.run(transaction, org=transaction.org, profiles=profiles)


async def save_typo_rate(transaction: Transaction, typo_rate: TypoRate) -> None:
    await _SAVE_TYPO_RATE.run(transaction, org=transaction.org, counts=properties(typo_rate))


async def save_pools(transaction: Transaction, pools: Mapping[str, Known]) -> None:
    """Store what each entity's records say together, and index the entity by exactly those values."""
    if pools:
        transaction.record(Subject.ENTITY, Action.UPDATED, pools)
        rows = [
            {
                "id": entity_id,
                "label": known.profile.label,
                "kind": known.profile.kind,
                "type": known.profile.type,
                "profile": known.profile.dumps(),
                "user_ids": known.user_ids,
                "terms": terms.terms(transaction.org, entity_id, known),
                "identifiers": {
                    token(transaction.org, key): key for key in (*known.profile.keys, *known.profile.counted)
                },
            }
            for entity_id, known in pools.items()
        ]
        await _SAVE_POOLS.run(transaction, org=transaction.org, rows=rows)


async def pool_again(transaction: Transaction, entity_ids: Collection[str]) -> dict[str, Known]:
    """Rebuild these entities' pools from their records, after records moved or changed."""
    rows = await _PROFILES.all(transaction, org=transaction.org, ids=list(entity_ids)) if entity_ids else []
    pools = {
        entity_id: Known(pool([Profile.loads(each) for each in found] or [Profile(kind, None, {})]), users)
        for entity_id, kind, found, users in rows
    }
    await save_pools(transaction, pools)
    return pools
