"""Tells what is new in a history that is sent again.

A session is one agent's, with one person, under one session key. It keeps a short digest of each turn that it has been
sent, and outlives those turns, so that a history which is sent again does not bring back what was forgotten.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kith.core.ids import token

DIGEST_LENGTH = 10
_COMPARED = 32
"""So many turns at the end of what is known are looked for in what is sent."""


class Session(NamedTuple):
    org: str
    agent: str
    contact_key: str
    session_key: str

    @property
    def id(self) -> str:
        return token(*self)

    def digests(self, turns: Iterable[tuple[str, str]]) -> list[str]:
        """Of speakers with their redacted words. They cannot be tested against a guess without the session's keys."""
        salt = token("digests", *self)
        return [token(salt, speaker, *text.split())[:DIGEST_LENGTH] for speaker, text in turns]


def unseen(stored: str, sent: Sequence[str]) -> list[int]:
    """The places in `sent` of the turns that are new.

    What is sent may be a whole history, its last few turns or only the new ones, and its end may have been rewritten.
    Words that are merely said again, such as "yes", are new.
    """
    known = [stored[start : start + DIGEST_LENGTH] for start in range(0, len(stored), DIGEST_LENGTH)]
    resent = _shared(known, sent)
    if resent < len(known):
        ending = known[: -_COMPARED - 1 : -1]
        overlaps = (
            (_shared(ending, sent[max(end - _COMPARED, 0) : end][::-1]), -end) for end in range(1, len(sent) + 1)
        )
        length, before = max(overlaps, default=(0, 0))
        if length > 1 or (length and (resent or length == -before)):
            resent = max(resent, -before)
    seen = set(known)
    first = next((place for place in range(resent) if sent[place] in seen), 0)
    # A window's first turns may read differently, as they were redacted without the ones before them.
    start = 0 if not resent or sent[first] == known[0] else first
    return [place for place in range(start, len(sent)) if place >= resent or sent[place] not in seen]


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of their common beginning."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (left, right) in pairs if left != right), min(len(one), len(other)))
