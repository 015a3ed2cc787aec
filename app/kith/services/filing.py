"""Filing records and merging entities, as steps of a larger write."""

from collections.abc import Sequence
from dataclasses import replace

from kith.domain.callers import Caller
from kith.domain.entities import Merge
from kith.domain.filing import Incoming, Placed
from kith.domain.ids import new_id
from kith.domain.inputs import item
from kith.domain.ledger import Ledger
from kith.store import audit, merges, records, reviews, sources
from kith.store.writer import Transaction


async def file_records(transaction: Transaction, incoming: Sequence[Incoming]) -> list[Placed]:
    """File each record under an entity, merging the entities that one ties together."""
    if not incoming:
        return []
    surroundings = await records.surroundings(transaction, transaction.org, incoming)
    ledger = Ledger(surroundings, transaction.now)
    placed = []
    for index, record in enumerate(incoming):
        with item(index):
            placed.append(ledger.file(record))

    await records.create_entities(transaction, {i: known.profile.kind for i, known in ledger.created.items()})
    await records.save(transaction, ledger.saved.values())
    await merges.merge(transaction, ledger.merges)
    await records.save_pools(transaction, ledger.pools())
    pools = await records.pool_again(transaction, ledger.reshaped())
    await reviews.follow(transaction, [merge.absorbed_id for merge in ledger.merges])
    await reviews.add(transaction, ledger.reviews)
    retired = {i: values - pools[i].profile.written() for i, values in ledger.retired().items()}
    await merges.drop_foreign_reasons(transaction, retired)
    await sources.save_samples(transaction, dict(ledger.samples.items() - surroundings.samples.items()))
    if ledger.sloppiness != surroundings.sloppiness:
        await records.save_sloppiness(transaction, ledger.sloppiness)
    return [replace(each, entity_id=ledger.current(each.entity_id)) for each in placed]


async def merge_entities(transaction: Transaction, caller: Caller, kept_id: str, absorbed_id: str) -> Merge:
    """Merge two different entities, because the caller asks for it."""
    merge = Merge(new_id("mrg"), kept_id, absorbed_id, caller.author(), transaction.now)
    moved = await merges.merge(transaction, [merge])
    await records.pool_again(transaction, [kept_id])
    await reviews.follow(transaction, [absorbed_id])
    await audit.record(transaction, caller, "merge_entities", merge.id, entries=moved)
    return merge
