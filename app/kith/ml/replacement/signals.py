"""What two statements have in common, and how the second differs, as numbers that a fitted model can weigh."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import accumulate, groupby, pairwise, product
from pathlib import Path

import numpy as np

from kith.core.text.english import BASE_FORMS, MONTHS, STOP_WORDS, WEEKDAYS
from kith.core.text.words import terms
from kith.core.vectors import Vector

_ANCHORS = tomllib.loads(Path(__file__).with_name("anchors.toml").read_text(encoding="utf-8"))
_TOPICS = [line.split(" | ") for line in (*_ANCHORS["single"], *_ANCHORS["several"])]
_SINGLE = len(_ANCHORS["single"])
_CUES = [line.split() for line in (*_ANCHORS["changing"].values(), *_ANCHORS["cues"].values())]
_CHANGING = len(_ANCHORS["changing"])
ANCHORS = [text for group in (*_TOPICS, *_CUES) for text in group]

_CLAUSE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)\s+|\n"
    r"|,? (?:but|so|can you|considering|especially) |, (?=(?:how|what|any|is|should|and I)\b)"
)
_TOKEN = re.compile(r"[\w.]+@[\w.]+\w|\d+(?:[.,:]\d+)*[a-z]{0,2}\b|[^\W\d_]+")
_CALENDAR = {*MONTHS, *WEEKDAYS} - {"may"}
_AFTER_SUBJECT = ("s", "is", "has", "was")
_MOST_CLAUSES, _MOST_WORDS = 5, 40
_SYNONYM = 0.7
_NEARBY = np.fromfunction(lambda i, j: 0.75 ** abs(i - j) * (i != j), (_MOST_WORDS, _MOST_WORDS))


class _Kind(IntEnum):
    STOP = 0
    CHANGE = 1
    WORD = 2
    NAME = 3
    NUMBER = 4


def _unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return scaled


class Anchors:
    """Groups of reference texts in one model's space. Their mean is taken out, which makes models' cosines alike."""

    def __init__(self, groups: Sequence[Sequence[str]], vectors: Mapping[str, Vector]) -> None:
        embedded = np.stack([vectors[text] for group in groups for text in group])
        self._mean = embedded.mean(axis=0)
        self._vectors = self.centred(embedded)
        self._starts = list(accumulate(map(len, groups[:-1]), initial=0))

    def centred(self, vectors: Vector) -> Vector:
        return _unit(vectors - self._mean)

    def nearness(self, centred: Vector) -> Vector:
        """The similarity to the nearest text of each group."""
        return np.maximum.reduceat(centred @ self._vectors.T, self._starts, axis=-1)


def anchors(vectors: Mapping[str, Vector]) -> tuple[Anchors, Anchors]:
    """Those of topics, and those of cue words."""
    return Anchors(_TOPICS, vectors), Anchors(_CUES, vectors)


class Gist:
    """A text's vector, with how near it is to each topic."""

    def __init__(self, vector: Vector, topics: Anchors) -> None:
        self.vector = topics.centred(vector)
        self.topics = topics.nearness(self.vector)

    def affinity(self, other: "Gist") -> float:
        """High if they are alike, and above all on something that one has only one of."""
        return float(self.vector @ other.vector + np.minimum(self.topics, other.topics)[:_SINGLE].max())


class Clause:
    gist: Gist
    """That of its frame, once that has been embedded."""

    def __init__(self, text: str) -> None:
        tokens = _TOKEN.findall(text)[:_MOST_WORDS] or ["."]
        self.asks = text.rstrip().endswith("?")
        self.kinds = np.array([_kind(token, place) for place, token in enumerate(tokens)])
        lower = list(zip(map(str.lower, tokens), self.kinds, strict=True))
        self.words = ["5" if kind == _Kind.NUMBER else word for word, kind in lower]
        self.past = np.array([word.endswith("ed") or word in BASE_FORMS for word in self.words])
        self.stems = np.array([hash(word if kind == _Kind.NUMBER else (*terms(word), word)[0]) for word, kind in lower])

    def read(self, vectors: Mapping[str, Vector], topics: Anchors, cues: Anchors) -> str:
        """Takes its words' vectors, and gives its frame: the words without names and numbers, which outweigh others."""
        self.vectors = cues.centred(np.stack([vectors[word] for word in self.words]))
        self.cues = (cues.nearness(self.vectors) - _SYNONYM).clip(0)
        near = topics.nearness(self.vectors) * (self.kinds > _Kind.STOP)[:, None]
        self.word_topics = near.max(axis=0)
        self.kinds[(self.cues[:, :_CHANGING].max(axis=1) > 0.2) & (self.kinds == _Kind.WORD)] = _Kind.CHANGE
        masked = ["X" if kind == _Kind.NAME else word for word, kind in zip(self.words, self.kinds, strict=True)]
        # An opening word that suggests no topic is most likely the name of the person whom it is about.
        opens = len(masked) > 2 and self.kinds[0] == _Kind.WORD and (self.kinds[1] or masked[1] in _AFTER_SUBJECT)
        if opens and near[0].max() < 0.45 and not self.cues[0].any():
            masked = masked[2 if masked[1] == "X" else 1 :]
        return " ".join(word for word, _ in groupby(masked) if word != "s")


def _kind(token: str, place: int) -> _Kind:
    if token[0].isdigit() or "@" in token or token.lower() in _CALENDAR:
        return _Kind.NUMBER
    if token.lower() in STOP_WORDS or len(token) < 2:
        return _Kind.STOP
    return _Kind.NAME if place and not token.islower() else _Kind.WORD


def clauses(text: str) -> list[Clause]:
    parts = [part for part in _CLAUSE_END.split(text) if len(part.split()) > 1]
    return [Clause(part) for part in parts[:_MOST_CLAUSES] or [text]]


class Reading:
    """A whole statement."""

    def __init__(self, gist: Gist, parts: Sequence[Clause]) -> None:
        self.gist, self.clauses = gist, parts
        self.stems = {stem for part in parts for stem in part.stems[part.kinds >= _Kind.WORD]}
        self.values = {stem for part in parts for stem in part.stems[part.kinds >= _Kind.NAME]}
        self.cues = np.max([part.cues.max(axis=0) for part in parts], axis=0)
        self.figures = [
            (part.stems[at], set(part.stems[around][np.isin(part.kinds[around], (_Kind.WORD, _Kind.NAME))]))
            for part in parts
            for at in np.flatnonzero(part.kinds == _Kind.NUMBER)[:_MOST_CLAUSES]
            for around in [slice(max(at - 7, 0), at + 6)]
        ]
        """Each number, with the words around it."""
        self.word_topics = np.max([part.word_topics for part in parts], axis=0)


def signals(old: Reading, new: Reading) -> list[float]:
    """Of the whole statements, and of the two clauses that are most alike."""
    first, second = max(product(old.clauses, new.clauses), key=lambda pair: pair[0].gist.affinity(pair[1].gist))
    blended = [
        (whole.gist.topics + 2 * part.gist.topics + part.word_topics) / 4
        for whole, part in ((old, first), (new, second))
    ]
    revised = [
        len(around & beside)
        for (was, around), (figure, beside) in product(old.figures, new.figures)
        if was not in new.stems and figure not in old.stems
    ]
    return [
        min(max(revised, default=0), 4),
        float(old.gist.vector @ new.gist.vector),
        float(first.gist.vector @ second.gist.vector),
        *_same_topic(old.gist.topics, new.gist.topics),
        *_same_topic(old.word_topics, new.word_topics),
        *_same_topic(first.gist.topics, second.gist.topics),
        *_same_topic(*blended),
        *np.log1p([len(old.stems), len(new.stems), len(old.stems & new.stems)]),
        *map(bool, (old.values - new.stems, new.values - old.stems, old.values & new.stems)),
        *new.cues,
        *_differences(first, second),
    ]


def _same_topic(old: Vector, new: Vector) -> list[float]:
    shared = np.minimum(old, new)
    best = shared[:_SINGLE].argmax()
    first, second = (odds / odds.sum() for odds in (np.exp(15 * old), np.exp(15 * new)))
    both = first * second
    return [
        *(shared[best], shared[_SINGLE:].max(), old.max() - old[best], new.max() - new[best]),
        *(both[:_SINGLE].sum() ** 0.5, both[_SINGLE:].sum() ** 0.5, first[:_SINGLE].sum(), second[:_SINGLE].sum()),
    ]


def _differences(old: Clause, new: Clause) -> list[float]:
    """Above all, whether a word, a name or a number stands where another stood."""
    equal, alike = old.stems[:, None] == new.stems, old.vectors @ new.vectors.T
    rows, columns = equal.shape
    context = _NEARBY[:rows, :rows] @ (equal & (old.kinds >= _Kind.WORD)[:, None]) @ _NEARBY[:columns, :columns]
    padded = np.zeros((rows + 3, columns + 3))
    padded[2:-1, 2:-1] = equal
    beside = padded[1:-2, 1:-2] * (1 + padded[:-3, :-3]) + padded[3:, 3:]
    gone, come = old.kinds * ~equal.any(axis=1), new.kinds * ~equal.any(axis=0)
    found = [(equal & old.past[:, None] & new.past).any()]  # The same thing happened twice, and both stay true.
    for kind in (_Kind.WORD, _Kind.NAME, _Kind.NUMBER):
        swapped = (gone == kind)[:, None] & (come == kind)
        found += [swapped.any(), np.log1p((context * swapped).max()), (beside * swapped).max(), (alike * swapped).max()]
    for clause, own, similar in ((old, gone, alike), (new, come, alike.T)):
        telling, other = clause.kinds >= _Kind.WORD, (new if clause is old else old).kinds >= _Kind.WORD
        matched = (similar * other).max(axis=1)[clause.kinds == _Kind.WORD].tolist() or [1]
        differs = (own > 0)[telling].tolist() or [False]
        found += [
            *np.bincount(own, minlength=len(_Kind))[_Kind.WORD :].clip(0, (2, 1, 1)),
            min(matched),
            np.mean(matched),
        ]
        # A difference ahead of what they share, as in "fax number" and "phone number", is one of subject, not of value.
        ahead = sum(before and not after for before, after in pairwise(differs))
        found += [differs[0], differs[-1], np.mean(differs), min(ahead, 2), np.log(len(own)), clause.asks]
        found += [
            clause.kinds[-1] >= _Kind.NAME,
            (clause.kinds >= _Kind.NAME).any(),
            clause.gist.topics[:_SINGLE].max(),
        ]
        found += [(clause.past & (clause.kinds == _Kind.WORD)).any()]
        found += [*(clause.cues * ~(equal.any(axis=int(clause is old)))[:, None]).max(axis=0)]
    return found
