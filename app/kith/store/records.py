"""Records, and the identifiers by which their entities are found."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from kith.domain.changes import Action, Subject
from kith.domain.filing import Filed, Known, Surroundings
from kith.domain.ids import token
from kith.domain.matching import MAX_HOLDERS, Profile, pool
from kith.store.database import Runner
from kith.store.statements import Command, Statement, properties
from kith.store.writer import Transaction


@dataclass(frozen=True, slots=True)
class _Surroundings:
    population: int
    records: list[Filed]
    holders: list[tuple[str, int]]
    entities: list[tuple[str, str, list[str]]]


_SURROUNDINGS = Statement("records/surroundings", _Surroundings)
_ENTITY_OF = Statement("records/entity_of", str)
_CREATE_ENTITIES = Command("records/create_entities")
_SAVE = Command("records/save")
_PROFILES = Statement("records/profiles", tuple[str, list[str], list[str]])
_SAVE_POOLS = Command("records/save_pools")


async def surroundings(
    runner: Runner, org: str, record_keys: Collection[str], profiles: Sequence[Profile]
) -> Surroundings:
    """All that filing needs to know of the graph, to file records with these keys and profiles."""
    nominating = {token(org, key): key for profile in profiles for key in profile.keys}
    counted = {token(org, key): key for profile in profiles for key in profile.counted} | nominating
    found = await _SURROUNDINGS.one(
        runner,
        org=org,
        record_keys=list(record_keys),
        nominating=list(nominating),
        counted=list(counted),
        max_holders=MAX_HOLDERS,
    )
    return Surroundings(
        population=found.population,
        records={record.key: record for record in found.records},
        holders={counted[identifier]: count for identifier, count in found.holders},
        entities={entity_id: Known(Profile.loads(profile), users) for entity_id, profile, users in found.entities},
    )


async def entity_of(runner: Runner, org: str, record_key: str) -> str | None:
    return await _ENTITY_OF.first(runner, org=org, key=record_key)


async def create_entities(transaction: Transaction, created: Mapping[str, Known]) -> None:
    if created:
        transaction.record(Subject.ENTITY, Action.CREATED, created)
        rows = [{"id": entity_id, "kind": known.profile.kind} for entity_id, known in created.items()]
        await _CREATE_ENTITIES.run(transaction, org=transaction.org, rows=rows, now=transaction.now)


async def save(transaction: Transaction, filed: Collection[Filed]) -> None:
    if filed:
        transaction.record(Subject.RECORD, Action.UPDATED, (record.id for record in filed))
        await _SAVE.run(
            transaction, org=transaction.org, rows=[properties(each) for each in filed], now=transaction.now
        )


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
                "identifiers": {
                    token(transaction.org, key): key for key in (*known.profile.keys, *known.profile.counted)
                },
            }
            for entity_id, known in pools.items()
        ]
        await _SAVE_POOLS.run(transaction, org=transaction.org, rows=rows)


async def pool_again(transaction: Transaction, entity_ids: Collection[str]) -> None:
    """Rebuild these entities' pools from their records, after records moved or changed."""
    if entity_ids:
        rows = await _PROFILES.all(transaction, org=transaction.org, ids=list(entity_ids))
        pools = {
            entity_id: Known(pool([Profile.loads(each) for each in found]), users) for entity_id, found, users in rows
        }
        await save_pools(transaction, pools)
