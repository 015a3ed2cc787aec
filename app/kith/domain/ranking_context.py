"""What a passage gains or loses by its place in a session.

A turn of a conversation leans on those around it: "Which dog did you pick?", then "The beagle." A record that merely
shares a session with others does not, so context counts as far as the session reads like a conversation.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kith.domain.english import SPOKEN_WORDS

Scores: TypeAlias = NDArray[np.float64]

PREVIOUS = 0.38
"""The share that a turn makes up of its gap to a better match just before it."""
SESSION = 0.3
"""The share that it makes up of its gap to its session's best match."""
NEARBY_WORDS = 0.55
"""The share that it gets of the points for terms that it lacks and a turn within `REACH` holds."""
REACH = (-1, -2, 1)
SMALL_TALK = 1.0
"""Points lost for each factor of e by which a turn is shorter than the longer of `TURN_TERMS`, down to the shorter."""
TURN_TERMS = (10, 40)
LEAST_CONTEXT = 0.25
"""How much of the gains is left to a session that does not read like a conversation in English."""

_MARGIN = 0.01
_PLACES = 2**32
_SPOKEN = re.compile(f" (?:{'|'.join(SPOKEN_WORDS)}) ")


class Sessions:
    """The candidates' sessions, from each one's session id, position and terms (with a space around every term)."""

    def __init__(self, ids: Sequence[str | None], positions: Sequence[int | None], words: Sequence[str]) -> None:
        numbers: dict[str | int, int] = {}
        self._session = np.array([numbers.setdefault(row if id_ is None else id_, row) for row, id_ in enumerate(ids)])
        places = self._session * _PLACES + np.array(positions, dtype=float)  # None becomes NaN, which equals nothing.
        order = places.argsort(kind="stable")
        wanted = places + np.array(REACH)[:, None]
        nearest = order.take(places[order].searchsorted(wanted), mode="clip")
        # A row for each step of REACH. A passage with no such neighbour stands in for it, which gains it nothing.
        self._beside = np.where(places[nearest] == wanted, nearest, np.arange(len(ids)))
        spoken = [id_ is not None and _SPOKEN.search(text) is not None for id_, text in zip(ids, words, strict=True)]
        speech = np.bincount(self._session, spoken)[self._session] / np.bincount(self._session)[self._session]
        self._conversation = np.minimum(2 * speech, 1)

    def in_context(self, match: Scores, hints: Scores, by_term: Scores, lengths: Scores) -> Scores:
        """The passages' scores, from their own points. Context never takes one past its session's best."""
        own = match + hints + self._conversation * SMALL_TALK * np.log(lengths.clip(*TURN_TERMS) / TURN_TERMS[1])
        gain = (
            PREVIOUS * (match[self._beside[0]] - match).clip(min=0)
            + SESSION * (self._best(match) - match)
            + NEARBY_WORDS * (by_term[:, self._beside].max(axis=1) - by_term).clip(min=0).sum(axis=0)
        ) * np.maximum(self._conversation, LEAST_CONTEXT)
        lifted = own + gain
        leaders = own == self._best(own)
        ceiling = self._best(np.where(leaders, lifted, -np.inf))
        # Those that would pass it keep their order among themselves, just below.
        held = ceiling - _MARGIN / (1 + (lifted - ceiling + _MARGIN).clip(min=0))
        scores: Scores = np.where(leaders, lifted, np.minimum(lifted, held))
        return scores

    def _best(self, scores: Scores) -> Scores:
        """For each passage, the highest of these scores in its session."""
        best = np.full(len(scores), -np.inf)
        np.maximum.at(best, self._session, scores)
        return best.take(self._session)
