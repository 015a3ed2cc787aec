"""Chooses what a review shows of the other entity."""

from collections.abc import Sequence

from kith.entities.matching import Profile, Reason
from kith.entities.models import Record, Review


def counterpart(review: Review, records: Sequence[Record]) -> Record | None:
    """Of the other entity's records, the one that holds most of the values that were compared."""
    compared = {Reason.loads(reason).other for reason in review.reasons}
    others = (record for record in records if record.id != review.record_id)
    return max(others, key=lambda record: len(compared & Profile.loads(record.profile).written()), default=None)
