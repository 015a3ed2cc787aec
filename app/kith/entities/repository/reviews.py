"""The review queue in the graph."""

from collections.abc import Collection, Sequence

from kith.core.changes import Action, Subject
from kith.core.pagination import Slice, Window
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.entities.models import MOST_OPEN, Review, ReviewStatus

_ADD = Statement("entities/reviews/add", str)
_FOLLOW = Statement("entities/reviews/follow", str)
_DECIDE = Command("entities/reviews/decide")
_REOPEN = Statement("entities/reviews/reopen", str)
_BY_IDS = Statement("entities/reviews/by_ids", Review)
_LIST = Statement("entities/reviews/list", Review)
_COUNT = Statement("entities/reviews/count", int)


async def add(transaction: Transaction, reviews: Sequence[Review]) -> None:
    """Queue those that are not settled or queued already."""
    if reviews:
        rows = [properties(review) for review in reviews]
        added = await _ADD.all(transaction, org=transaction.org, rows=rows, most_open=MOST_OPEN)
        transaction.record(Subject.REVIEW, Action.CREATED, added)


async def follow(transaction: Transaction, entity_ids: Collection[str]) -> None:
    """Bring the items that concerned these entities up to date, after a merge or a split."""
    if entity_ids:
        changed = await _FOLLOW.all(transaction, org=transaction.org, ids=list(entity_ids), now=transaction.now)
        transaction.record(Subject.REVIEW, Action.UPDATED, changed)


async def decide(transaction: Transaction, decided: Review) -> None:
    transaction.record(Subject.REVIEW, Action.UPDATED, [decided.id])
    await _DECIDE.run(transaction, org=transaction.org, review=properties(decided))


async def reopen(transaction: Transaction, one_id: str, other_id: str) -> None:
    """Ask again the latest question about these two entities that was answered with no."""
    reopened = await _REOPEN.all(transaction, org=transaction.org, one_id=one_id, other_id=other_id)
    transaction.record(Subject.REVIEW, Action.UPDATED, reopened)


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Review]:
    return {review.id: review for review in await _BY_IDS.all(runner, org=org, ids=list(ids))}


async def page(runner: Runner, org: str, status: ReviewStatus, window: Window) -> Slice[Review]:
    return window.slice(await _LIST.all(runner, org=org, status=status, **window.parameters()), Review.cursor)


async def count(runner: Runner, org: str, status: ReviewStatus) -> int:
    return await _COUNT.one(runner, org=org, status=status)
