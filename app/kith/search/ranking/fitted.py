"""The weights that `benchmarks.recall.fit` wrote."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kith.search.ranking.dialogue import Network

FILE = Path(__file__).with_name("weights.json")


class Fitted(NamedTuple):
    dialogue: Network
    relevance: list[float]
    """A logistic regression's, for `scoring.evidence`."""


@cache
def fitted() -> Fitted:
    stored = json.loads(FILE.read_bytes())
    return Fitted(Network(*(np.array(stored[name]) for name in Network._fields)), stored["relevance"])
