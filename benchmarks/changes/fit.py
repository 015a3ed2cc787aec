"""Fits the weights of the detector of changed facts, and rewrites them. It needs scikit-learn.

python -m benchmarks.changes.fit --data FOLDER
"""

import argparse
import asyncio
import json
import random
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from benchmarks.changes.examples import Example, changes, facts
from benchmarks.recall import datasets
from benchmarks.support import data
from kith.core.time import now
from kith.ml.embedder import DEFAULT_MODEL, load_embedder
from kith.ml.replacement.detector import CHARACTERS, NEIGHBOURS, WEIGHTS, Detector, closest

NETWORKS, UNITS = 4, 20
THRESHOLD = 0.675
"""Where precision passed 0.85 on the fitting stories, when each third of them was scored by a fit to the others."""
CHAT_WEIGHTS = {"story": (12, 18), "beam": (2, 20), "locomo": (4, 0), "requests": (1, 0)}
"""Of a pair that is no change, and of one that is. BEAM has many changes that no question labels."""


async def from_chat(detector: Detector, chat: datasets.Chat) -> list[tuple[np.ndarray, bool, float]]:
    places = [place for place, each in enumerate(chat.messages) if each.role == "user"]
    texts = [chat.messages[place].text[:CHARACTERS] for place in places]
    if chat.kind == "locomo":
        texts = [text.partition(": ")[2] for text in texts]  # Without the speaker's name.
    vectors = np.stack(await detector.embedder.embed_passages(texts))
    near = {own: np.argsort(-vectors @ vector)[1:NEIGHBOURS].tolist() for own, vector in enumerate(vectors)}
    every = list(combinations(range(len(texts)), 2))
    pairs, rows = await detector.signals(
        texts, vectors, (lambda _: every) if chat.kind == "story" else partial(closest, near)
    )
    changed = changes(chat)
    labels = [(places[old], places[new]) in changed for old, new in pairs]
    return [(row, label, CHAT_WEIGHTS[chat.kind][label]) for row, label in zip(rows, labels, strict=True)]


async def from_pairs(detector: Detector, examples: list[Example]) -> list[tuple[np.ndarray, bool, float]]:
    distinct = sorted({text for each in examples for text in (each.old, each.new)})
    vectors = dict(zip(distinct, await detector.embedder.embed_passages(distinct), strict=True))
    texts = [text for each in examples for text in (each.old, each.new)]
    given = [(place, place + 1) for place in range(0, len(texts), 2)]
    pairs, rows = await detector.signals(texts, [vectors[text] for text in texts], lambda _: given)
    return [(row, *examples[old // 2][2:]) for row, (old, _) in zip(rows, pairs, strict=True)]


def requests(folder: Path) -> datasets.Chat:
    """Unrelated people's bookings and small talk, which replace nothing however alike they are."""
    said = random.Random(0).sample(data.sentences(folder), 1000)
    return datasets.Chat("requests", [datasets.Message("user", text, 0, now()) for text in said])


def fitted(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> list[np.ndarray]:
    """Several networks, as one whose score is their mean, less the threshold's."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    settings = {"alpha": 1.0, "max_iter": 30, "n_iter_no_change": 30, "batch_size": 256, "learning_rate_init": 0.002}
    networks = [
        MLPClassifier((UNITS,), random_state=seed, **settings).fit((rows - mean) / spread, labels, weights)
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([each.coefs_[0] for each in networks]) / spread[:, None]
    hidden_bias = np.hstack([each.intercepts_[0] for each in networks]) - mean @ hidden
    output = np.hstack([each.coefs_[1][:, 0] for each in networks]) / NETWORKS
    bias = np.mean([each.intercepts_[1] for each in networks]) - np.log(THRESHOLD / (1 - THRESHOLD))
    used = abs(output) > 1e-3
    return [hidden[:, used], hidden_bias[used], output[used], bias]


async def main(folder: Path) -> None:
    detector = Detector(load_embedder(DEFAULT_MODEL))
    labelled = await from_pairs(detector, list(facts()))
    for chat in (*datasets.fitting_stories(), *datasets.beam(folder), *datasets.locomo(folder), requests(folder)):
        if chat.name not in datasets.HELD_OUT:
            labelled += await from_chat(detector, chat)
    layers = fitted(*map(np.array, zip(*labelled, strict=True)))
    rounded = [np.round(np.float64(layer), 3).tolist() for layer in layers]
    WEIGHTS.write_text(json.dumps(rounded, separators=(",", ":")) + "\n", encoding="utf-8")
    print(f"Fitted on {len(labelled):,} pairs.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="The folder with beam/, locomo/ and sentences/.")
    asyncio.run(main(parser.parse_args().data))
