"""Tells what is new in a history that is sent again.

A session is one agent's, with one person, under one session key. It keeps a short digest of each turn that it has been
sent, and outlives those turns, so that a history which is sent again does not bring back what was forgotten.
"""

import hmac
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from kith.core.ids import token

DIGEST_LENGTH = 10
_COMPARED = 32
"""So many turns at the end of what is known are looked for in what is sent."""
_MARKER, _REDACTED = re.compile(r"\[[a-z-]+\]"), "*"
"""The digest of a turn with a marker such as [card] ends so."""


@dataclass(frozen=True, slots=True)
class Session:
    secret: str = field(repr=False)
    """Its organization's."""
    agent: str
    contact_key: str
    session_key: str

    @property
    def id(self) -> str:
        return self._keyed("id")

    def digests(self, turns: Iterable[tuple[str, str]]) -> list[str]:
        """Of speakers with their redacted words. They cannot be tested against a guess without the secret and keys."""
        salt = self._keyed("digests")
        marked = ((token(salt, who, *text.split()), _REDACTED if _MARKER.search(text) else "") for who, text in turns)
        return [digest[: DIGEST_LENGTH - len(mark)] + mark for digest, mark in marked]

    def _keyed(self, use: str) -> str:
        named = token(use, self.agent, self.contact_key, self.session_key)
        return hmac.digest(self.secret.encode(), named.encode(), "sha256").hex()[:32]


class Saying(NamedTuple):
    text: str | None
    """None stands for any other words that were said at that time."""
    occurred_at: datetime | None


def unseen(stored: str, sent: Sequence[str], *, stock: bool = False) -> list[int]:
    """The places in `sent` of the turns that are new.

    What is sent may be a whole history, any stretch of it or only the new turns, and its end may have been rewritten.
    Words that are merely said again are new: one turn, or a `stock` exchange such as "yes" and "noted".
    """
    known = _split(stored)
    opening, ending = _shared(known, sent), _ending(known, sent)
    if resent := len(known) if opening == len(known) else ending and max(opening, ending):
        seen = set(known)
        again = {place for place in range(resent) if sent[place] in seen}
    else:
        pairs = set() if stock else set(pairwise(known))
        ends = (end for end, pair in enumerate(pairwise(sent)) if pair in pairs)
        again = {*range(opening), *(place for end in ends for place in (end, end + 1))}
    # A window's first turns may read differently: as a summary, or redacted without the ones before them.
    first = min(again, default=0)
    summary = first == 1 and 0 < resent < len(sent) and sent[first] != known[0]
    start = first if first and (summary or _follows_redacted(known, sent[first], first)) else 0
    return [place for place in range(start, len(sent)) if place not in again]


def goes_on(stored: str, sent: Sequence[str]) -> bool:
    """Whether `sent` has the end of what is known and then more, as a history or a window does that has grown."""
    return 0 < _ending(_split(stored), sent) < len(sent)


def said_again(sent: Collection[Saying], earlier: Collection[Saying], *, increments: bool) -> bool:
    """Whether turns that look resent are a real repeat, by their times or else by whether `increments` are sent.

    `earlier` has only what is still remembered, so that a repeat never brings back what was forgotten.
    """
    texts = {each.text for each in sent}
    if not texts <= {each.text for each in earlier}:
        return False
    now, then = ({each.occurred_at for each in some if each.text in texts} - {None} for some in (sent, earlier))
    if now and then and not now <= then:
        return True
    # A time that other words have too, such as a whole chat's date, does not tell one call from another.
    telling = now & then - {each.occurred_at for each in earlier if each.text is None}
    return increments and not telling


def _split(stored: str) -> list[str]:
    return [stored[start : start + DIGEST_LENGTH] for start in range(0, len(stored), DIGEST_LENGTH)]


def _ending(known: Sequence[str], sent: Sequence[str]) -> int:
    """Where in `sent` what is known ends, or 0. One turn alone shows that only if the history's start is there too."""
    last = known[: -_COMPARED - 1 : -1]
    overlaps = ((_shared(last, sent[max(end - _COMPARED, 0) : end][::-1]), -end) for end in range(1, len(sent) + 1))
    length, before = max(overlaps, default=(0, 0))
    return -before if length > 1 or (length and (sent[0] == known[0] or length == -before)) else 0


def _follows_redacted(known: Sequence[str], digest: str, count: int) -> bool:
    marks = "".join(each[-1] for each in known)
    return any(each == digest and marks.endswith(_REDACTED * count, 0, place) for place, each in enumerate(known))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of their common beginning."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (left, right) in pairs if left != right), min(len(one), len(other)))
