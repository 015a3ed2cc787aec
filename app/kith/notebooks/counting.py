"""How a line's notes become tallies of people.

They are worked out afresh from the notes that the reader may see, so a deleted or restricted note leaves no trace.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from kith.core.counts import Tally
from kith.core.pagination import Cursor
from kith.core.vectors import Vector
from kith.ml.calibration import Scale
from kith.ml.noticing import LineSubject
from kith.ml.noticing.english import NEGATION, any_word, tidy
from kith.notebooks.changed_facts import gathers_many
from kith.notebooks.models.agents import Line

OTHER = "Other"
MOST_GROUPS = 8
_NAME_LENGTH = 60

_SAME_GROUP = 0.55
_NEGATION = any_word(NEGATION)
_ASKED = re.compile(r'^Asked ".*?": ')


@dataclass(frozen=True, slots=True)
class Sample:
    """A note as the Analyst sees it."""

    id: str
    created_at: datetime
    learned_at: datetime
    contact_key: str | None
    """Of the caller who said it, if they were identified."""
    conversation_id: str | None
    answer: int | None
    """Its place among the line's named answers, once it is sorted."""
    content: str
    vector: list[float] | None
    """These two are read only where the line names no answers."""


@dataclass(frozen=True, slots=True)
class Answer:
    name: str
    count: int
    by_day: list[Tally]
    sources: list[Cursor]
    """Its notes, newest first."""


@dataclass(frozen=True, slots=True)
class Tallies:
    answers: list[Answer]
    unsorted: int


def places(line: Line) -> dict[str, int]:
    """By each answer's name in lower case. OTHER has the place -1, unless the line names it."""
    return {OTHER.casefold(): -1} | {name.casefold(): place for place, name in enumerate(line.answers or ())}


def answer_at(line: Line, place: int | None) -> str | None:
    return None if place is None else dict(enumerate(line.answers or ())).get(place, OTHER)


def tally(line: Line, samples: Sequence[Sample], names: Sequence[str | None], people: Mapping[str, str]) -> Tallies:
    """`names` has each sample's answer, and `people` the entity behind a contact key.

    Named answers keep their order, and groups come largest first. OTHER is last, if any note needs it.
    """
    either = {"yes", "no"} <= places(line).keys()
    one_each = line.about is LineSubject.PERSON and (either or not gathers_many(line.text))
    sources: defaultdict[str, list[Cursor]] = defaultdict(list)
    votes = {}
    answered = [(sample, name) for sample, name in zip(samples, names, strict=True) if name is not None]
    # The last vote under a key stands: the latest, but never one that fits no answer over one that does.
    for sample, name in sorted(answered, key=lambda e: (e[1].casefold() != OTHER.casefold(), e[0].learned_at, e[0].id)):
        sources[name].append(Cursor(sample.created_at, sample.id))
        person = people.get(sample.contact_key or "") or sample.contact_key or sample.conversation_id or sample.id
        votes[person, None if one_each else name] = name, sample.created_at.date().isoformat()
    days: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, day in votes.values():
        days[name][day] += 1
    order = line.answers or sorted(sources.keys() - {OTHER}, key=lambda name: (-days[name].total(), name))
    answers = [
        Answer(name, days[name].total(), [Tally(*d) for d in sorted(days[name].items())], sorted(sources[name])[::-1])
        for name in dict.fromkeys([*order, *([OTHER] if OTHER in sources else [])])
    ]
    return Tallies(answers, len(samples) - len(answered))


def _said(note: str) -> str:
    return _ASKED.sub("", tidy(note))


def _denies(text: str) -> bool:
    return _NEGATION.search(_said(text)) is not None


def grouped(samples: Sequence[Sample], question: Vector, scale: Scale) -> list[str | None]:
    """Take the note with the most like it as a group's name, set the group aside, and repeat."""
    if not samples:
        return []
    vectors = np.array([sample.vector or 0 * question for sample in samples], dtype=np.float32)
    denials = np.array([_denies(sample.content) for sample in samples])
    leaders = np.arange(0, len(samples), max(1, len(samples) // 300))
    # What the notes have in common with the question says nothing of how they answer it: a partial correlation.
    asked = scale(vectors @ question)
    rest = np.sqrt((1 - asked**2).clip(min=1e-6))
    partial = (scale(vectors[leaders] @ vectors.T) - np.outer(asked[leaders], asked)) / np.outer(rest[leaders], rest)
    alike = (partial >= _SAME_GROUP) & (denials[leaders, None] == denials)
    names: list[str | None] = [OTHER] * len(samples)
    for _ in range(MOST_GROUPS):
        best = int(alike.sum(axis=1).argmax())
        members = np.flatnonzero(alike[best])
        for member in members:
            names[member] = _said(samples[leaders[best]].content)[:_NAME_LENGTH]
        alike[:, members] = False
        alike[np.isin(leaders, members)] = False
    return names
