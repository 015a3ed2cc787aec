"""What a passage gains or loses by its place in a session.

A turn of a conversation leans on those around it: "Which dog did you pick?", then "The beagle." A record that merely
shares a session with others does not, so context counts as far as the session reads like a conversation.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from kith.core.text.english import SPOKEN_WORDS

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
_SHORTNESS = [SMALL_TALK * math.log(max(length, TURN_TERMS[0]) / TURN_TERMS[1]) for length in range(TURN_TERMS[1])]
_SPOKEN = re.compile(f" (?:{'|'.join(SPOKEN_WORDS)}) ")


@dataclass(slots=True)
class SessionPlace:
    """A candidate that has a session, with the points that it earns alone."""

    session: str
    position: int | None
    words: str
    """Its terms, with a space around each."""
    length: int
    by_term: Mapping[str, float]
    match: float
    """Its points for meaning and words."""
    score: float
    """Those and all its other points, which `add_context` changes."""


def add_context(turns: Iterable[SessionPlace]) -> None:
    """Adds to each turn's score what it gains or loses by its session."""
    sessions: dict[str, list[SessionPlace]] = {}
    for turn in turns:
        sessions.setdefault(turn.session, []).append(turn)
    for session in sessions.values():
        spoken = 0
        for turn in session:
            spoken += _SPOKEN.search(turn.words) is not None
        conversation = min(2 * spoken / len(session), 1)
        for turn in session:
            if turn.length < TURN_TERMS[1]:
                turn.score += conversation * _SHORTNESS[turn.length]
        if len(session) > 1:
            _lift(session, max(conversation, LEAST_CONTEXT))


def _lift(session: Sequence[SessionPlace], share: float) -> None:
    """Context never takes a turn past its session's best."""
    places: dict[int, SessionPlace] = {}
    best_match = leading = ceiling = -math.inf
    for turn in session:
        if turn.position is not None:
            places.setdefault(turn.position, turn)
        if turn.match > best_match:
            best_match = turn.match
        if turn.score > leading:
            leading = turn.score
    followers = []
    for turn in session:
        leads = turn.score == leading
        turn.score += share * (SESSION * (best_match - turn.match) + _from_neighbours(turn, places))
        if leads:
            ceiling = max(ceiling, turn.score)
        else:
            followers.append(turn)
    for turn in followers:
        if (excess := turn.score - ceiling + _MARGIN) > 0:
            turn.score = ceiling - _MARGIN / (1 + excess)  # Those that would pass it keep their order, just below.


def _from_neighbours(turn: SessionPlace, places: Mapping[int, SessionPlace]) -> float:
    if turn.position is None:
        return 0.0
    gain, held = 0.0, turn.by_term
    for step in REACH:
        if (neighbour := places.get(turn.position + step)) is None:
            continue
        if step == -1 and neighbour.match > turn.match:
            gain += PREVIOUS * (neighbour.match - turn.match)
        for term, points in neighbour.by_term.items():
            if (more := points - held.get(term, 0.0)) > 0:
                gain += NEARBY_WORDS * more
                held = {**held, term: points}
    return gain
