"""What follows from source records: an entity's employer, manager and parent, and its profile."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager

from kith.core.caller import Caller, Permission
from kith.core.ids import new_id
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.entities.service.regrouping import Regrouping
from kith.relations import profiles
from kith.relations.models import Origin, Relation
from kith.relations.references import Described, affected
from kith.relations.repository import records, relations

_AT_ONCE = 1000


async def profile(runner: Runner, caller: Caller, entity_id: str) -> Sequence[tuple[str, str]]:
    """A few columns and values from the entity's source records. None without `records`."""
    if not caller.may(Permission.RECORDS):
        return []
    return profiles.summary(await records.newest(runner, caller.org, entity_id, profiles.MOST_RECORDS))


@asynccontextmanager
async def following(transaction: Transaction, change: Regrouping) -> AsyncIterator[None]:
    """After the block, derive again the relations of the entities that it changed, and of those that refer to them."""
    org, split = transaction.org, change.split
    ids = {*change.described, *(each for merge in change.merges for each in (merge.kept_id, merge.absorbed_id))}
    ids |= {split.source_id, split.target_id} if split else set()
    before = await records.described(transaction, org, ids)
    yield
    after = await records.described(transaction, org, ids)
    # A split takes an end along with the record that it once fitted, whatever that says now.
    others = affected(before.values(), () if split else after.values())
    waiting = sorted(set(await records.referring(transaction, org, others)) - ids)
    await _derive(transaction, after)
    for start in range(0, len(waiting), _AT_ONCE):
        await derive(transaction, waiting[start : start + _AT_ONCE])


async def derive(transaction: Transaction, ids: Collection[str]) -> None:
    """Give these entities the relations that their records say, and end those that they say no longer."""
    await _derive(transaction, await records.described(transaction, transaction.org, ids))


async def _derive(transaction: Transaction, entities: Mapping[str, Described]) -> None:
    org, now = transaction.org, transaction.now
    holders = await records.holders(transaction, org, {key for each in entities.values() for key in each.wanted})
    others = {each for ids in holders.values() for each in ids}.difference(entities)
    known = {**entities, **await records.described(transaction, org, others)}
    had = await relations.touching(transaction, org, entities, as_subject=True)
    latest = {(each.record_id, each.type): each for each in sorted(had, key=Relation.cursor) if each.record_id}
    new, kept = [], set()
    for entity in entities.values():
        for reference in entity.references:
            record, old = reference.record, latest.get((reference.record.id, reference.type))
            if not (meant := entity.meant(reference, lambda key: (known[each] for each in holders.get(key, ())))):
                continue
            # What somebody has ended stays ended, for as long as the record says the same.
            if old and old.object_id == meant[0] and (old.ended_by or not old.ended_at):
                kept.add(old.id)
            elif meant[0] != entity.id:
                ends = entity.id, meant[0], record.id, meant[1]
                since = Origin.RECORD, record.source_name, now, now
                new.append(Relation(new_id("rel"), reference.type, *ends, *since, record_id=record.id))
    standing = (each.id for each in had if each.record_id and (not each.valid_until or each.valid_until > now))
    await relations.end(transaction, set(standing) - kept)
    await relations.add(transaction, new)
    await records.index(transaction, entities)
