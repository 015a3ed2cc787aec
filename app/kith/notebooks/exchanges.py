"""Which turns go out of search with a note or a turn that is forgotten."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from kith.core.text.english import STOP_WORDS
from kith.core.text.words import terms
from kith.ml.noticing import Speaker
from kith.notebooks.models.turns import StoredTurn

AROUND = 8
"""How many turns are read for an exchange, from the one before it."""


def telling_terms(text: str) -> set[str]:
    return set(terms(text)) - STOP_WORDS


def exchange(around: Sequence[StoredTurn], position: int, noted: Collection[str] = ()) -> list[StoredTurn]:
    """A turn with the agent's reply, and with the turn before if that has `noted` terms which it lacks itself."""
    own = [turn for turn in around if turn.position == position]
    later = (turn for turn in around if turn.position > position)
    lacking = set(noted).difference(*(telling_terms(turn.text) for turn in own))
    before = [turn for turn in around if turn.position == position - 1 and lacking & telling_terms(turn.text)]
    return own and [*before, *own, *takewhile(lambda turn: turn.speaker is Speaker.AGENT, later)]


def likeliest_sources(turns: Sequence[StoredTurn], noted: Collection[str]) -> list[StoredTurn]:
    """For a note whose turn is not known: the turns with most of its terms."""
    shared = [len(telling_terms(turn.text).intersection(noted)) for turn in turns]
    most = max(shared, default=0)
    return [turn for turn, count in zip(turns, shared, strict=True) if count == most > 0]
