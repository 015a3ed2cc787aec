"""Made-up text, for the benchmarks that measure load and not relevance."""

import random

_WHO = ("The customer", "Their accountant", "The warehouse", "Our courier", "The finance team", "A reseller")
_DID = ("asked about", "complained of", "approved", "postponed", "cancelled", "paid for", "renewed", "praised")
_WHAT = ("the late refund", "a bulk discount", "the annual plan", "a damaged parcel", "the invoice", "weekend delivery")
_WHY = ("after a call", "before the audit", "by email", "despite the outage", "for the new branch", "at the trade fair")


def sentence(draw: random.Random) -> str:
    return f"{' '.join(map(draw.choice, (_WHO, _DID, _WHAT, _WHY)))}, in order {draw.randrange(10_000)}."


def text(draw: random.Random, length: int) -> str:
    """About this many characters."""
    return " ".join(sentence(draw) for _ in range(length // 70))
