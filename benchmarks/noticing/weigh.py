"""Fits the local noticer's WEIGHTS, by logistic regression, and scores each business with weights that never saw it.

    python -m benchmarks.noticing.weigh --data DIR [--cache FILE]

It fits on the labelled calls and on the first turns of Schema-Guided Dialogue. The adapter has seen neither.
"""

import asyncio
import shelve
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.noticing import labelled
from benchmarks.noticing.written import Business
from benchmarks.support import data
from kith.core.cache import cache_folder
from kith.ml.converting import converted_folder
from kith.ml.encoders import OnnxEncoder
from kith.ml.noticer import LocalNoticer, t5
from kith.ml.noticer.judge import Judge, Pair
from kith.ml.noticing import Speaker, Turn

BOOKINGS = 150
PASS_MARK = 0.54
"""The chance above which a line is taken."""


@dataclass(frozen=True)
class Scored:
    """One business's pairs that the model put forward."""

    pairs: list[Pair]
    right: list[bool]
    allowed: list[bool]
    """Whether the safety rules leave a sentence to note."""
    true: int

    def counts(self, weights: Sequence[float]) -> Counter[str]:
        found = np.array([pair.passes(weights) for pair in self.pairs]) & self.allowed
        return Counter(found=int(found.sum()), both=int((found & self.right).sum()), true=self.true)


def scored(judge: Judge, business: Business) -> Scored:
    pairs, right = [], []
    for call in business.calls:
        pairs += (found := list(judge.pairs(business.lines, [Turn(turn.speaker, turn.text) for turn in call])))
        right += [pair.line.line_id in call[pair.said[0].turn].lines for pair in found]
    allowed = [all(each.offered(pair.line) for each in pair.said) or bool(judge.answering(pair)) for pair in pairs]
    return Scored(pairs, right, allowed, sum(len(turn.lines) for call in business.calls for turn in call))


def fit(businesses: Sequence[Scored]) -> list[float]:
    """On the callers' turns, since no agent's is labelled."""
    rows = [
        (pair.features[:-1], right)
        for business in businesses
        for pair, right in zip(business.pairs, business.right, strict=True)
        if pair.said[0].speaker == Speaker.CONTACT
    ]
    model = LogisticRegression(C=10, max_iter=1000).fit(*zip(*rows, strict=True))
    bias = model.intercept_[0] - np.log(PASS_MARK / (1 - PASS_MARK))
    return [round(float(weight), 2) for weight in (*model.coef_[0], bias)]


def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--cache", type=Path, help="keeps the model's answers for another run")
    options = parser.parse_args()
    asyncio.run(LocalNoticer().prepare())
    model = t5.T5(folder := converted_folder(cache_folder(None), t5.MODEL, t5.ADAPTER))
    bookings = labelled.bookings(options.data)
    businesses = [*labelled.calls(options.data), replace(bookings, calls=bookings.calls[:BOOKINGS])]
    with tempfile.TemporaryDirectory() as scratch, shelve.open(str(options.cache or Path(scratch, "kept"))) as kept:

        def choose(prompt: str) -> np.ndarray:
            if (key := folder.name + prompt) not in kept:
                kept[key] = model.choose(prompt)
            return kept[key]

        judge = Judge(cache(OnnxEncoder().query), choose, lambda: None)
        every = [scored(judge, business) for business in businesses]
    held_out = [each.counts(fit([other for other in every if other is not each])) for each in every]
    for business, counts in zip(businesses, held_out, strict=True):
        print(f"{business.name}: {labelled.figures(counts)}")
    print(f"Calls, each left out in turn: {labelled.figures(sum(held_out[:-1], Counter()))}")
    print(f"WEIGHTS = {tuple(fit(every))}")


if __name__ == "__main__":
    main()
