"""Working through the review queue."""

from collections.abc import Collection
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, existing
from kith.core.pagination import Slice, Window
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, repeated, write_once
from kith.db.writer import Transaction
from kith.entities.models import Entity, Record, Review, ReviewKind, ReviewStatus
from kith.entities.repository import entities, merges, records, reviews
from kith.entities.service.records import visible
from kith.entities.service.resolver import merge_entities
from kith.entities.service.unmerge import move_record, undo_merge


class Reviews(Service):
    async def get(self, caller: Caller, review_id: str) -> Review | None:
        caller.require(Permission.MANAGE)
        return (await self.by_ids(caller, [review_id])).get(review_id)

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Review]:
        found = await reviews.by_ids(self._database, caller.org, ids if caller.may(Permission.MANAGE) else ())
        return {review_id: _shown(caller, review) for review_id, review in found.items()}

    async def page(self, caller: Caller, status: ReviewStatus, window: Window) -> Slice[Review]:
        caller.require(Permission.MANAGE)
        found = await reviews.page(self._database, caller.org, status, window)
        return replace(found, nodes=[_shown(caller, review) for review in found.nodes])

    async def count(self, caller: Caller, status: ReviewStatus) -> int:
        caller.require(Permission.MANAGE)
        return await reviews.count(self._database, caller.org, status)

    async def entity_ids(self, caller: Caller, record_ids: Collection[str]) -> dict[str, str]:
        """The entities of the records in items that the caller was already shown."""
        found = await records.by_ids(self._database, caller.org, record_ids)
        return {record_id: record.entity_id for record_id, record in found.items()}

    async def decide(self, caller: Caller, review_id: str, same: bool, entry_ids: Collection[str] = ()) -> Review:
        """Say whether the two sides of an item are one."""
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> Review:
            review = existing(
                (await reviews.by_ids(transaction, caller.org, [review_id])).get(review_id), "review item"
            )
            if await repeated(transaction, idempotency_id(caller, "review", review_id, same, *entry_ids)):
                return review
            if review.status is not ReviewStatus.OPEN:
                raise Conflict(f"This item is no longer open: it was {review.status}.", field="id")
            record = (await records.by_ids(transaction, caller.org, [review.record_id]))[review.record_id]
            status = ReviewStatus.ACCEPTED if same else ReviewStatus.REJECTED
            decided = replace(review, status=status, decided_at=transaction.now, decided_by=caller.author())
            await reviews.decide(transaction, decided)
            if review.kind is ReviewKind.NEAR_MISS:
                decided = replace(decided, merge_id=await _settle(transaction, caller, review, record, same))
                await reviews.decide(transaction, decided)
            elif not same:
                await _take_back(transaction, caller, review, record, entry_ids)
            await audit.record(transaction, caller, "accept_review" if same else "reject_review", review.id)
            return decided

        return _shown(caller, await self._writer.write(caller.org, work))

    async def kept_apart(self, caller: Caller, entity_ids: Collection[str]) -> dict[str, list[Entity]]:
        return await merges.kept_apart(self._database, caller.org, visible(caller, entity_ids))

    async def stop_keeping_apart(self, caller: Caller, entity_id: str, other_id: str) -> bool:
        """Returns whether the two were kept apart."""
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> bool:
            found = await entities.by_ids(transaction, caller.org, [entity_id, other_id])
            one = existing(found.get(entity_id), "entity")
            other = existing(found.get(other_id), "entity", "other_id")
            if one.id == other.id or not await merges.stop_keeping_apart(transaction, one.id, other.id):
                return False
            await reviews.reopen(transaction, one.id, other.id)
            await audit.record(transaction, caller, "stop_keeping_apart", one.id)
            return True

        return await write_once(self._writer, caller, work, bool, "stop_keeping_apart", entity_id, other_id)


async def _settle(transaction: Transaction, caller: Caller, review: Review, record: Record, same: bool) -> str | None:
    """Merge the two sides of a near miss and return the merge's id, or keep them apart."""
    other = (await entities.by_ids(transaction, caller.org, [review.other_id]))[review.other_id]
    if same:
        return (await merge_entities(transaction, caller, other.id, record.entity_id)).id
    # The entities that the question was first about, so that the answer outlives the undoing of later merges.
    family = await merges.family(transaction, record.entity_id)
    home_id = next(member.home_id for member in family.records if member.id == record.id)
    await merges.keep_apart(transaction, home_id, review.other_id)
    return None


async def _take_back(
    transaction: Transaction, caller: Caller, review: Review, record: Record, entry_ids: Collection[str]
) -> None:
    if review.merge_id is None:
        await move_record(transaction, caller, record, None, entry_ids, with_likes=True)
        return
    merge = (await merges.by_ids(transaction, caller.org, [review.merge_id]))[review.merge_id]
    if not merge.undone:
        await undo_merge(transaction, caller, merge, entry_ids)


def _shown(caller: Caller, review: Review) -> Review:
    return review if caller.may(Permission.RECORDS) else replace(review, reasons=[])
