"""How the Analyst sorts a line's notes into answers.

It is worked out afresh from the notes that the reader may see, so a deleted or restricted note leaves no trace in it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kith.core.counts import Tally
from kith.core.text.words import query_terms
from kith.core.vectors import Vector
from kith.ml.calibration import Scale
from kith.ml.noticing.english import NEGATION, any_word, tidy

OTHER = "Other"
MOST_GROUPS = 8
_NAME_LENGTH = 60

_CLOSE_ENOUGH = 0.25
"""A note that is further than this from every named answer, and shares no word with one, is OTHER."""
_SAME_GROUP = 0.55
_NEGATION = any_word(NEGATION)
_ASKED = re.compile(r'^Asked ".*?": ')
_BARE = {"yes": False, "no": True}


@dataclass(frozen=True, slots=True)
class Sample:
    content: str
    day: str
    vector: Vector


@dataclass(frozen=True, slots=True)
class Answer:
    name: str
    count: int
    by_day: list[Tally]


def tally(
    samples: Sequence[Sample], question: Vector, named: Sequence[tuple[str, Vector]], scale: Scale
) -> list[Answer]:
    """Named answers keep their order, and groups come largest first. OTHER is last, if any note needs it."""
    names = _nearest(samples, named, scale) if named else _grouped(samples, question, scale)
    days: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sample, name in zip(samples, names, strict=True):
        days[name][sample.day] += 1
    order = [name for name, _ in named] or sorted(days.keys() - {OTHER}, key=lambda name: (-days[name].total(), name))
    return [
        Answer(name, days[name].total(), [Tally(*day) for day in sorted(days[name].items())])
        for name in dict.fromkeys([*order, *([OTHER] if OTHER in days else [])])
    ]


def _said(note: str) -> str:
    return _ASKED.sub("", tidy(note))


def _denies(text: str) -> bool:
    return _NEGATION.search(_said(text)) is not None


def _nearest(samples: Sequence[Sample], named: Sequence[tuple[str, Vector]], scale: Scale) -> list[str]:
    """Vectors hardly tell a claim from its denial, or one weekday from the next, so words count as well."""
    answers = [(name, vector, set(query_terms(name)), _denies(name)) for name, vector in named]
    chosen = []
    for sample in samples:
        words, denies = set(query_terms(_said(sample.content))), _denies(sample.content)
        scores = {OTHER: _CLOSE_ENOUGH}
        for name, vector, own_words, own_denial in answers:
            if name.casefold() in _BARE:
                scores[name] = 0.5 * (denies == _BARE[name.casefold()])
            else:
                shared = len(words & own_words) / max(len(own_words), 1)
                scores[name] = scale(float(sample.vector @ vector)) + shared - 0.3 * (denies != own_denial)
        chosen.append(max(scores, key=scores.__getitem__))
    return chosen


def _grouped(samples: Sequence[Sample], question: Vector, scale: Scale) -> list[str]:
    """Take the note with the most like it as a group's name, set the group aside, and repeat."""
    if not samples:
        return []
    vectors = np.stack([sample.vector for sample in samples])
    denials = np.array([_denies(sample.content) for sample in samples])
    leaders = np.arange(0, len(samples), max(1, len(samples) // 300))
    # What the notes have in common with the question says nothing of how they answer it: a partial correlation.
    asked = scale(vectors @ question)
    rest = np.sqrt((1 - asked**2).clip(min=1e-6))
    partial = (scale(vectors[leaders] @ vectors.T) - np.outer(asked[leaders], asked)) / np.outer(rest[leaders], rest)
    alike = (partial >= _SAME_GROUP) & (denials[leaders, None] == denials)
    names = [OTHER] * len(samples)
    for _ in range(MOST_GROUPS):
        best = int(alike.sum(axis=1).argmax())
        members = np.flatnonzero(alike[best])
        for member in members:
            names[member] = _said(samples[leaders[best]].content)[:_NAME_LENGTH]
        alike[:, members] = False
        alike[np.isin(leaders, members)] = False
    return names
