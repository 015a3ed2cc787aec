"""Puts any embedding model's cosines on one scale, the default model's, so that one threshold serves them all."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from kith.core.vectors import Vector
from kith.ml.encoders import Encoder

Cosines = TypeVar("Cosines", float, Vector)

_PAIRS = {
    "What can Ines not eat?": "She is allergic to shellfish.",
    "refund policy": "Customers get their money back within 30 days of a purchase.",
    "Why did the site go down?": "The outage on Monday was caused by an expired certificate on the load balancer.",
    "pets": "We have two cats and an old dog.",
    "When is the delivery due?": "Your parcel should arrive on Thursday.",
    "marine biology": "Coral reefs shelter a quarter of all species of fish.",
    "Where does Tom live?": "Tom moved to Leeds last spring.",
    "hiring": "We will interview three candidates for the accountant's job, and make an offer by the end of May.",
    "Which instrument do you play?": "I took up the cello.",
    "database performance": "An index on the orders table made the slowest query ten times as fast.",
    "How was the holiday?": "Our week in Crete was lovely, though it rained twice and the hotel was noisy.",
    "contract law": "Either party may end the agreement with notice.",
    "Who won the match?": "Porto beat Lyon 2-1.",
    "gardening": "Prune the roses in March.",
    "Is the car fixed?": "The garage replaced the brakes.",
    "Roman history": "Augustus became the first emperor.",
}
_UNRELATED, _RELATED, _UNRELATED_PASSAGES = 0.057, 0.430, 0.056
"""The default model's mean cosines: a question to the others' answers, to its own, and one answer to another."""


@dataclass(frozen=True, slots=True)
class Scale:
    """Turns cosines into similarities. These are near 0.05 for unrelated texts, and may pass 1 for equal ones."""

    slope: float = 1.0
    offset: float = 0.0

    @classmethod
    def through(cls, low: tuple[float, float], high: tuple[float, float]) -> "Scale":
        slope = (high[1] - low[1]) / (high[0] - low[0])
        return cls(slope, low[1] - slope * low[0])

    def __call__(self, cosines: Cosines) -> Cosines:
        return self.slope * cosines + self.offset


@dataclass(frozen=True, slots=True)
class Calibration:
    """With no arguments it is the default model's, which changes nothing."""

    query: Scale = Scale()
    """For the cosine of a question and a passage."""
    passages: Scale = Scale()
    """For the cosine of two passages."""
    centre: Vector | None = None
    """The mean question. With a model such as e5, some passages are near every question until this is taken out."""
    axis: Vector | None = None
    """The mean passage's direction. Likewise, some questions are near every passage until this is projected out."""

    @classmethod
    def fitted(cls, encoder: Encoder) -> "Calibration":
        questions = np.stack([encoder.query(question) for question in _PAIRS])
        answers = np.stack(encoder.passages(list(_PAIRS.values())))
        centring = cls(centre=questions.mean(axis=0), axis=_unit(answers.mean(axis=0)))
        own = np.eye(len(_PAIRS), dtype=bool)
        asked = np.stack([centring.centred(question) for question in questions]) @ answers.T
        unrelated, noise = float(asked[~own].mean()), float(asked[~own].std())
        # A model that reads no English hardly tells the pairs apart, and its noise must not be magnified.
        related = max(float(asked[own].mean()), unrelated + 3.5 * noise)
        query = Scale.through((unrelated, _UNRELATED), (related, _RELATED))
        passages = Scale.through((float((answers @ answers.T)[~own].mean()), _UNRELATED_PASSAGES), (1, 1))
        return cls(query, passages, centring.centre, centring.axis)

    def centred(self, question: Vector) -> Vector:
        if self.centre is None or self.axis is None:
            return question
        apart = question - self.centre
        return _unit(apart - (apart @ self.axis) * self.axis)


def _unit(vector: Vector) -> Vector:
    return vector / np.linalg.norm(vector)
