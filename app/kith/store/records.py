"""Records, and the identifiers by which their entities are found."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from kith.domain import entity_terms
from kith.domain.changes import Action, Subject
from kith.domain.entities import EntityKind, Record
from kith.domain.filing import Filed, Incoming, Known, Surroundings
from kith.domain.ids import token
from kith.domain.matching import MAX_HOLDERS, Profile, pool
from kith.domain.matching.directories import Sample
from kith.domain.matching.sloppiness import Sloppiness
from kith.domain.paging import Slice, Window
from kith.domain.pii_index import indexed
from kith.store.database import Runner
from kith.store.statements import Command, Statement, properties
from kith.store.writer import Transaction


@dataclass(frozen=True, slots=True)
class _Surroundings:
    population: int
    sloppiness: Sloppiness
    records: list[Filed]
    holders: list[tuple[str, int]]
    holding: list[tuple[str, list[str]]]
    entities: list[tuple[str, str, list[str], list[str]]]
    samples: list[tuple[str, Sample]]


_SURROUNDINGS = Statement("records/surroundings", _Surroundings)
_ENTITY_OF = Statement("records/entity_of", str)
_BY_IDS = Statement("records/by_ids", Record)
_OF_ENTITIES = Statement("records/of_entities", tuple[str, list[Record]])
_COUNTS = Statement("records/count_of_entities", tuple[str, int])
_CREATE_ENTITIES = Command("records/create_entities")
_SAVE = Command("records/save")
_SAVE_PROFILES = Command("records/save_profiles")
_PROFILES = Statement("records/profiles", tuple[str, EntityKind, list[str], list[str]])
_SAVE_SLOPPINESS = Command("records/save_sloppiness")
_SAVE_POOLS = Command("records/save_pools")


async def surroundings(runner: Runner, org: str, incoming: Sequence[Incoming]) -> Surroundings:
    """All that filing these records needs to know of the graph."""
    record_keys = {record.key for each in incoming for record in (each, each.user) if record}
    profiles = [profile for record in incoming for profile in record.readings()]
    nominating = {token(org, key): key for key in {key for profile in profiles for key in profile.keys}}
    counted = {token(org, key): key for key in {key for profile in profiles for key in profile.counted}} | nominating
    found = await _SURROUNDINGS.one(
        runner,
        org=org,
        record_keys=list(record_keys),
        nominating=list(nominating),
        counted=list(counted),
        max_holders=MAX_HOLDERS,
        sampled=list({record.source_name for record in incoming if record.sampled}),
    )
    return Surroundings(
        population=found.population,
        sloppiness=found.sloppiness,
        records={record.key: record for record in found.records},
        holders={counted[identifier]: count for identifier, count in found.holders},
        holding={nominating[identifier]: entity_ids for identifier, entity_ids in found.holding},
        entities={entity_id: Known(Profile.loads(profile), users) for entity_id, profile, users, _ in found.entities},
        apart={entity_id: apart for entity_id, _, _, apart in found.entities},
        samples=dict(found.samples),
    )


async def entity_of(runner: Runner, org: str, record_key: str) -> str | None:
    return await _ENTITY_OF.first(runner, org=org, key=record_key)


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


async def save_sloppiness(transaction: Transaction, sloppiness: Sloppiness) -> None:
    await _SAVE_SLOPPINESS.run(transaction, org=transaction.org, counts=properties(sloppiness))


async def save_pools(transaction: Transaction, pools: Mapping[str, Known]) -> None:
    """Store what each entity's records say together, and index the entity by exactly those values."""
    if pools:
        transaction.record(Subject.ENTITY, Action.UPDATED, pools)
        rows = [
            {
                "id": entity_id,
                "label": known.profile.label,
                "kind": known.profile.kind,
                "profile": known.profile.dumps(),
                "user_ids": known.user_ids,
                "terms": entity_terms.terms(transaction.org, entity_id, known),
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
