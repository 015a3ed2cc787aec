"""Undoing a merge and moving a record out, as steps of a larger write."""

from collections.abc import Collection
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller
from kith.core.errors import Conflict
from kith.core.ids import new_id
from kith.db.writer import Transaction
from kith.entities import unmerge
from kith.entities.contact_keys import record_keys
from kith.entities.matching import Profile
from kith.entities.models import Merge, Record
from kith.entities.repository import merges, records, reviews
from kith.entities.service.regrouping import Regrouping, regrouping
from kith.entities.unmerge import Split


async def undo_merge(transaction: Transaction, caller: Caller, merge: Merge, entry_ids: Collection[str] = ()) -> Merge:
    if merge.undone:
        raise Conflict("This merge has been undone already.", field="id")
    plan = unmerge.undoing(await merges.family(transaction, merge.kept_id), merge)
    undone = replace(merge, undone_at=transaction.now, undone_by=caller.author())
    await merges.undo(transaction, undone)
    await merges.keep_apart(transaction, merge.kept_id, merge.absorbed_id)
    moved = await _split(transaction, replace(plan, entry_ids=entry_ids), None)
    await audit.record(transaction, caller, "undo_merge", merge.id, records=len(plan.leaving), entries=moved)
    return undone


async def move_record(
    transaction: Transaction,
    caller: Caller,
    record: Record,
    target_id: str | None,
    entry_ids: Collection[str] = (),
    with_likes: bool = False,
) -> str:
    """Move a record to another entity, or else to a new one, and return that entity's id."""
    family = await merges.family(transaction, record.entity_id)
    plan = unmerge.moving(family, record.id, target_id or new_id("ent"), with_likes)
    if target_id is None:
        if not plan.staying:
            raise Conflict("This record has its entity to itself already.", field="id")
        await records.create_entities(transaction, {plan.target_id: Profile.loads(record.profile).kind})
    await merges.keep_apart(transaction, plan.source_id, plan.target_id)
    moved = await _split(transaction, replace(plan, entry_ids=entry_ids), record.id)
    await audit.record(transaction, caller, "move_record", record.id, records=len(plan.leaving), entries=moved)
    return plan.target_id


async def _split(transaction: Transaction, plan: Split, moved_id: str | None) -> int:
    both = [plan.source_id, plan.target_id]
    keys = {key for record in (*plan.leaving, *plan.staying) for key in record_keys(record.profile)}
    async with regrouping(transaction, Regrouping(split=plan, keys=keys)) as done:
        await merges.split(transaction, plan, moved_id)
        await records.pool_again(transaction, both)
    await reviews.follow(transaction, both)
    await merges.drop_foreign_reasons(transaction, plan.foreign_values())
    return done.moved
