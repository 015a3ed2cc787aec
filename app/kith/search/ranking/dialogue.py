"""Orders what was said in conversations, with a small neural network that `benchmarks.recall.fit` fits.

A turn leans on those around it ("Which dog did you pick?", then "The beagle."), on who said it, and on whether it came
after another on the same matter. The network sees no words and no vectors, only such signals, so it serves any
embedding model.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kith.core.text.english import SPOKEN_WORDS
from kith.core.text.words import ENGLISH, terms
from kith.search.ranking.matching import TIME_TERMS, Matches
from kith.search.ranking.models import TURNS, Candidate, Role

Array: TypeAlias = NDArray[np.float64]

_SPOKEN = frozenset(SPOKEN_WORDS)
_TENSED = ("after", "change", "replaced", "replaces")
"""The signals whose meaning turns on whether the present or the past is asked for."""
_CUES = {
    name: frozenset(terms(words))
    for name, words in {
        "change": """now new instead anymore switched swapped changed moved replaced quit stopped started finally old
            longer since sold gave dropped left over updated rescheduled extended increased reduced""",
        "addition": "also too another second",
        "other": "friend sister brother cousin colleague neighbour neighbor mate his her their he she they",
        "self": "i my me we our",
        "listener": "you your",
        "asking": "what how any why which",
    }.items()
}


class Network(NamedTuple):
    """A linear model beside one hidden layer. The first three have a row for each signal, or each hidden unit."""

    linear: Array
    hidden: Array
    bias: Array
    output: Array

    def __call__(self, signals: Array) -> Array:
        return signals @ self.linear + np.maximum(signals @ self.hidden + self.bias, 0) @ self.output


def spoken(passages: Sequence[Candidate], language: str) -> list[int]:
    """The rows of turns, and of entries whose session reads like a conversation rather than like records."""
    sessions: dict[str, list[int]] = {}
    for row, passage in enumerate(passages):
        if passage.session is not None and passage.position is not None:
            sessions.setdefault(passage.session, []).append(row)

    def conversation(rows: Sequence[int]) -> bool:
        if passages[rows[0]].role in TURNS or language != ENGLISH:
            return True
        return 3 * sum(not _SPOKEN.isdisjoint(passages[row].words.split()) for row in rows) >= len(rows)

    return sorted(row for rows in sessions.values() if conversation(rows) for row in rows)


def signals(matches: Matches, rows: Sequence[int]) -> tuple[list[int], dict[str, Array]]:
    """Of these rows each memory's best, and the network's inputs for them, each of about unit size."""
    weights = np.array(list(matches.weights.values()))
    held = np.zeros((len(matches.passages), len(weights)))
    for column, holders in enumerate(matches.holders.values()):
        held[list(holders), column] = 1
    lengths, scale = np.array(matches.lengths), math.log(matches.size + 1)
    usual = [matches.lengths[row] for row in rows if matches.passages[row].role != Role.AGENT] or [40]
    words = held @ weights / scale * 2.2 / (1.84 + 0.36 * lengths * len(usual) / sum(usual))
    cosine = np.array([passage.similarity for passage in matches.passages])
    match = 4 * cosine + 0.75 * words
    rows = sorted({matches.passages[row].owner: row for row in sorted(rows, key=match.tolist().__getitem__)}.values())

    turns = [matches.passages[row] for row in rows]
    held, words, cosine, match, lengths = held[rows], words[rows], cosine[rows], match[rows], lengths[rows]
    agent, shares = np.array([turn.role == Role.AGENT for turn in turns]), 3 * weights / (weights.sum() or 1)
    standing = np.array([turn.role == Role.STANDING for turn in turns])
    same_side = agent[:, None] == agent
    lead = np.exp(match - (same_side * (match - match.min())).max(axis=1) - match.min())
    found: dict[str, ArrayLike] = {
        "cosine": 5 * cosine,
        "cosine gap": 5 * (cosine - cosine.max()),
        "cosine z": (cosine - cosine.mean()) / max(2 * cosine.std(), 0.08),
        "cosine rank": np.log1p((same_side & (cosine > cosine[:, None])).sum(axis=1)) - 2,
        "words": words,
        "words gap": words - words.max(),
        "coverage": held @ shares,
        "rarest": 2 * (held * weights).max(axis=1, initial=0) / scale,
        "phrases": np.log1p([matches.phrases[row] for row in rows]),
        "lead": 2 * lead,
        "rank": np.log1p((same_side & (match > match[:, None])).sum(axis=1)),
        "agent": agent,
        "length": np.log(lengths.clip(5, 80)) - 3,
        "later passage": [turn.ordinal > 0 for turn in turns],
        "opens": [turn.position == 0 for turn in turns],
        "standing": 2 * standing,
        "nearest standing": 3 * standing / (1 + (standing & (cosine > cosine[:, None])).sum(axis=1)),
        "dated": [3 * matches.dated[row] for row in rows],
        "tells date": [bool(turn.dates) for turn in turns],
        "speaker named": _speaker_named(matches, rows),
    }
    said = [set(turn.words.split()) for turn in turns]
    found |= {name: np.minimum([len(cue & own) for own in said], 2) * ~agent for name, cue in _CUES.items()}
    found["tells when"] = [2 * (matches.asks.when and not TIME_TERMS.isdisjoint(own)) for own in said]
    strength = np.exp(match - match.max())
    found |= _context(turns, strength, cosine, held, shares, np.asarray(found["asking"]))
    found |= _succession(turns, strength, lead**3 * ~agent)

    asks = matches.asks
    present = not (asks.past or asks.earlier or asks.advice)
    question = asks._asdict() | {"present": present, "length": math.log1p(len(weights)) - 1.5, "of chat": agent.max()}
    inputs = {name: np.asarray(values, float) for name, values in found.items()}
    inputs |= {f"asks {name}": np.full(len(rows), float(value)) for name, value in question.items()}
    inputs["reply"] = agent * inputs["match -1"]
    pairs = [(f"asks {tense}", signal) for tense in ("now", "earlier", "present") for signal in _TENSED]
    pairs += [
        ("asks agent", "agent"),
        ("asks agent", "reply"),
        ("asks advice", "standing"),
        ("standing", "length"),
        ("after", "change"),
        ("dated", "tells date"),
    ]
    return rows, inputs | {f"{first} and {second}": inputs[first] * inputs[second] for first, second in pairs}


def _speaker_named(matches: Matches, rows: Sequence[int]) -> Array:
    """By a link to an entity that the question names or, where several people talk, by starting "Ann: …"."""
    firsts = [matches.passages[row].words.partition(" ")[0] for row in rows]
    counts = Counter(firsts)
    named = np.array(
        [
            row in matches.namings or (first in matches.weights and counts[first] > 2)
            for row, first in zip(rows, firsts, strict=True)
        ]
    )
    return np.asarray(2.0 * named - named.any())


def _context(
    turns: Sequence[Candidate], strength: Array, cosine: Array, held: Array, shares: Array, asking: Array
) -> dict[str, Array]:
    """How well each one's neighbours and session match. A neighbour that is no candidate counts as the worst."""
    places = {(turn.session, turn.position): row for row, turn in enumerate(turns)}
    strengths, cosines = np.append(2 * strength, 0), 5 * (np.append(cosine, cosine.min()) - cosine.max())
    helds, nearby, found = np.vstack([held, np.zeros(len(shares))]), held, {}
    for step in (-2, -1, 1, 2):
        beside = np.array([places.get((turn.session, (turn.position or 0) + step), -1) for turn in turns])
        found[f"match {step:+}"] = strengths[beside]
        found[f"cosine {step:+}"] = cosines[beside]
        found[f"more words {step:+}"] = (helds[beside] > held) @ shares
        nearby = np.maximum(nearby, helds[beside])
        if step == -1:
            found["prompted"] = strengths[beside] * (np.append(asking, 0)[beside] > 0)
    numbers = {turn.session: row for row, turn in enumerate(turns)}
    sessions = np.array([numbers[turn.session] for turn in turns])
    together = (sessions[:, None] == sessions).astype(float)
    return found | {
        "nearby coverage": nearby @ shares,
        "session's best": 2 * (together * strength).max(axis=1),
        "session's coverage": (together @ held > 0) @ shares,
        "session's share": 2 * together @ strength**2 / (strength @ strength),
    }


def _succession(turns: Sequence[Candidate], strength: Array, rivals: Array) -> dict[str, Array]:
    """Whether each came after the best matches, and whether it replaced one or was replaced."""
    at = np.array([turn.at for turn in turns], float)
    inherited: dict[str | None, float] = {}
    for turn, own in zip(turns, strength.tolist(), strict=True):
        inherited[turn.replaced_by] = max(inherited.get(turn.replaced_by, 0), own)
    strengths = dict(zip((turn.owner for turn in turns), strength.tolist(), strict=True))
    return {
        "after": np.sign(at[:, None] - at) @ rivals / (rivals.sum() or 1) * (rivals > 0),
        "recency": 2 * (at - at.min()) / max(np.ptp(at), 1) - 1,
        "replaces": np.array([2 * inherited.get(turn.owner, 0) for turn in turns]),
        "replaced": np.array([2 * strengths.get(turn.replaced_by or "", 0) for turn in turns]),
    }
