"""Filing records, as a step of a larger write."""

from collections.abc import Sequence

from kith.domain.filing import Incoming, Ledger, Placed
from kith.domain.inputs import item
from kith.store import entities, records
from kith.store.writer import Transaction


async def file_records(transaction: Transaction, incoming: Sequence[Incoming]) -> list[Placed]:
    """File each record under an entity, merging the entities that one ties together."""
    if not incoming:
        return []
    keys = {record.key for each in incoming for record in (each, each.user) if record}
    surroundings = await records.surroundings(transaction, transaction.org, keys, [each.profile for each in incoming])
    ledger = Ledger(surroundings, transaction.now)
    filed = []
    for index, record in enumerate(incoming):
        with item(index):
            filed.append(ledger.file(record))

    await records.create_entities(transaction, ledger.created)
    await records.save(transaction, ledger.saved.values())
    await entities.merge(transaction, ledger.merges)
    await records.save_pools(transaction, ledger.pools())
    await records.pool_again(transaction, ledger.reshaped())
    return [Placed(record.id, ledger.current(record.entity_id), record.confidence, is_new) for record, is_new in filed]
