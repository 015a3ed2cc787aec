"""The weights that `benchmarks.recall.fit` wrote."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kith.core.vectors import Vector, unit
from kith.search.ranking.dialogue import Array, Network

FILE = Path(__file__).with_name("weights.npz")
ADAPTED = 80
"""A question of more characters says enough itself, and the adapter does it more harm than good."""


class Adapter(NamedTuple):
    """Moves the vector of a question about a person towards the way that people let the answer slip.

    "Where do I live?" comes nearer to "Got the keys!". It is a linear map of low rank, for the default model only.
    """

    centre: Array
    down: Array
    up: Array

    def __call__(self, question: str, vector: Vector) -> Vector:
        if len(question) > ADAPTED:
            return vector
        return unit(vector + (vector - self.centre) @ self.down @ self.up)


class Fitted(NamedTuple):
    dialogue: Network
    relevance: Array
    """A logistic regression's, for `scoring.evidence`."""
    adapter: Adapter


@cache
def fitted() -> Fitted:
    with np.load(FILE) as stored:
        arrays = {name: stored[name].astype(float) for name in stored}
    network, adapter = ([arrays[name] for name in kind._fields] for kind in (Network, Adapter))
    return Fitted(Network(*network), arrays["relevance"], Adapter(*adapter))
