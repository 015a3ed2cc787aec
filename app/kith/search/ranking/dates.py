"""How well a passage's time fits the periods that a question names."""

import math
from collections.abc import Iterator, Sequence
from datetime import timedelta

from kith.search.periods import Period
from kith.search.ranking.models import Candidate

DAYS_BEFORE, DAYS_AFTER = 2, 7
"""How fast the fit fades outside a period of a day or more. Events are mostly told afterwards."""
CANDIDATE_DAYS = 3
"""How long after the question's date a passage is still a candidate for it."""

_DAY_SECONDS = 86_400
_MONTH_DAYS = 31


def candidate_periods(meant: Sequence[Period]) -> list[Period]:
    """The times that the words arm should count as one more term. What happened on a day seldom spells the day out.

    A year is too wide to retrieve by. A strict period of any length decides between passages with the same words.
    """
    short = (each for each in meant if not each.strict and (each.end - each.start).days <= _MONTH_DAYS)
    told = [Period(each.start, each.end + timedelta(days=CANDIDATE_DAYS)) for each in short]
    return told + [each for each in meant if each.strict]


def fits(meant: Sequence[Period], passages: Sequence[Candidate]) -> Iterator[float]:
    """For each passage, how well its time, or one that it mentions, fits one of the periods, from 0 to 1."""
    spans = [(each.start.timestamp() / _DAY_SECONDS, each.end.timestamp() / _DAY_SECONDS) for each in meant]
    for passage in passages:
        day = passage.at / 1e6 / _DAY_SECONDS
        told = [moment / 1e6 / _DAY_SECONDS for moment in passage.dates]
        each_fit = [
            float(start <= day < end) if each.strict else _nearness(day, start, end)
            for each, (start, end) in zip(meant, spans, strict=True)
        ]
        each_fit += [
            _precision(max(end - start, last - first)) if not each.strict else float(start <= first)
            for first, last in zip(told[::2], told[1::2], strict=True)
            for each, (start, end) in zip(meant, spans, strict=True)
            if first < end and start < last
        ]
        yield max(each_fit)


def _precision(days: float) -> float:
    return min(max(1 - 0.3 * (days - 1) / 30, 0.7 - 0.4 * (days - 31) / 334, 0.3), 1)


def _nearness(day: float, start: float, end: float) -> float:
    length = end - start
    distance = max((start - day) / DAYS_BEFORE, (day - end) / DAYS_AFTER, 0)
    return _precision(length) * math.exp(-distance / min(length, 1))
