"""Which further passages are worth ranking, given the first candidates."""

from collections.abc import Mapping, Sequence
from heapq import nlargest

from kith.search.ranking.models import Candidate, Role

NEIGHBOURED = 12
"""How many of the best candidates have their neighbours fetched."""


def neighbours(candidates: Sequence[Candidate], weights: Mapping[str, float]) -> list[tuple[str, int]]:
    """The (session, position) places next to the likeliest candidates that are not among them yet.

    An answer often shares no word with the question, while the turn that prompted it does.
    """

    def match(each: Candidate) -> float:
        words = sum(weights[term] for term in weights.keys() & each.words.split())
        return 20 * each.similarity + words - 4 * (each.role == Role.AGENT)

    places = {c[:2]: (c.session, c.position) for c in candidates if c.session is not None and c.position is not None}
    best = [places[each[:2]] for each in nlargest(NEIGHBOURED, (c for c in candidates if c[:2] in places), key=match)]
    beside = {(session, at + step) for session, at in best for step in (-2, -1, 1, 2) if at + step >= 0}
    return sorted(beside.difference(places.values()))
