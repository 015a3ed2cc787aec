"""Working through the review queue."""

from collections.abc import Collection
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, existing
from kith.core.pagination import Slice, Window
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entities.models import Record, Review, ReviewKind, ReviewStatus
from kith.entities.repository import entities, merges, records, reviews
from kith.entities.service.resolver import merge_entities
from kith.entities.service.unmerge import move_record, undo_merge


class Reviews(Service):
    async def get(self, caller: Caller, review_id: str) -> Review | None:
        caller.require(Permission.MANAGE)
        review = await reviews.by_id(self._database, caller.org, review_id)
        return review and _shown(caller, review)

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

    async def decide(self, caller: Caller, review_id: str, same: bool) -> Review:
        """Say whether the two sides of an item are one."""
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> Review:
            review = existing(await reviews.by_id(transaction, caller.org, review_id), "review item")
            if await repeated(transaction, idempotency_id(caller, "review", review_id, same)):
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
                await _take_back(transaction, caller, review, record)
            await audit.record(transaction, caller, "accept_review" if same else "reject_review", review.id)
            return decided

        return _shown(caller, await self._writer.write(caller.org, work))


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


async def _take_back(transaction: Transaction, caller: Caller, review: Review, record: Record) -> None:
    if review.merge_id is None:
        await move_record(transaction, caller, record, None, with_likes=True)
        return
    merge = (await merges.by_ids(transaction, caller.org, [review.merge_id]))[review.merge_id]
    if not merge.undone:
        await undo_merge(transaction, caller, merge)


def _shown(caller: Caller, review: Review) -> Review:
    return review if caller.may(Permission.RECORDS) else replace(review, reasons=[])
