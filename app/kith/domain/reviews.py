"""The review queue: what matching leaves for a person to decide."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from kith.domain.entities import Record
from kith.domain.matching import Profile, Reason
from kith.domain.paging import Cursor

MOST_OPEN = 5
"""An entity with this many open items gets no further near misses, so that one bad value cannot flood the queue."""


class ReviewKind(StrEnum):
    NEAR_MISS = "near_miss"
    PRESUMED_MATCH = "presumed_match"


class ReviewStatus(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    OVERTAKEN = "overtaken"


@dataclass(frozen=True, slots=True)
class Review:
    """Whether a record describes another entity. Naming the record makes the question follow merges and splits."""

    id: str
    kind: ReviewKind
    record_id: str
    other_id: str
    confidence: float
    reasons: list[str]
    created_at: datetime
    merge_id: str | None = None
    """The merge that a presumed match caused."""
    status: ReviewStatus = ReviewStatus.OPEN
    decided_at: datetime | None = None
    decided_by: str | None = None

    def cursor(self) -> Cursor:
        return Cursor(self.created_at, self.id)


def counterpart(review: Review, records: Sequence[Record]) -> Record | None:
    """Of the other entity's records, the one that holds most of the values that were compared."""
    compared = {Reason.loads(reason).other for reason in review.reasons}
    others = (record for record in records if record.id != review.record_id)
    return max(others, key=lambda record: len(compared & Profile.loads(record.profile).written()), default=None)
