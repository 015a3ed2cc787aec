"""What a passage gains or loses by its place in a session.

A turn of a conversation leans on those around it: "Which dog did you pick?", then "The beagle." A record that merely
shares a session with others does not, so context counts as far as the session reads like a conversation.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kith.domain.english import SPOKEN_WORDS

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
_SHORTNESS = [math.log(max(length, TURN_TERMS[0]) / TURN_TERMS[1]) for length in range(TURN_TERMS[1] + 1)]
_SPOKEN = re.compile(f" (?:{'|'.join(SPOKEN_WORDS)}) ")


@dataclass(slots=True)
class Turn:
    """A candidate that has a session, with the points that it earns alone."""

    position: int | None
    words: str
    """Its terms, with a space around each."""
    length: int
    by_term: Mapping[str, float]
    match: float
    """Its points for meaning and words."""
    score: float
    """Those and all its other points."""


def in_context(turns: Sequence[Turn]) -> list[float]:
    """The scores of one session's candidates. Context never takes one past the session's best."""
    conversation = min(2 * sum([_SPOKEN.search(turn.words) is not None for turn in turns]) / len(turns), 1)
    own = [turn.score + conversation * SMALL_TALK * _SHORTNESS[min(turn.length, TURN_TERMS[1])] for turn in turns]
    if len(turns) == 1:
        return own
    places = {turn.position: turn for turn in reversed(turns) if turn.position is not None}
    best_match, leading = max([turn.match for turn in turns]), max(own)
    share = max(conversation, LEAST_CONTEXT)
    lifted = [
        score + share * (SESSION * (best_match - turn.match) + _from_neighbours(turn, places))
        for turn, score in zip(turns, own, strict=True)
    ]
    ceiling = max([score for score, alone in zip(lifted, own, strict=True) if alone == leading])
    # Those that would pass it keep their order among themselves, just below.
    return [
        score if alone == leading or score < ceiling - _MARGIN else ceiling - _MARGIN / (1 + score - ceiling + _MARGIN)
        for score, alone in zip(lifted, own, strict=True)
    ]


def _from_neighbours(turn: Turn, places: Mapping[int, Turn]) -> float:
    if turn.position is None:
        return 0.0
    gain, held = 0.0, dict(turn.by_term)
    for step in REACH:
        if (neighbour := places.get(turn.position + step)) is None:
            continue
        if step == -1 and neighbour.match > turn.match:
            gain += PREVIOUS * (neighbour.match - turn.match)
        for term, points in neighbour.by_term.items():
            if (more := points - held.get(term, 0.0)) > 0:
                gain += NEARBY_WORDS * more
                held[term] = points
    return gain
