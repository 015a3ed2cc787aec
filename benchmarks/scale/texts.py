"""As many texts with vectors as a store needs, from a few thousand that were embedded once.

A text is a sentence followed by one of the 400 that are closest to it in meaning. Its vector is the mean of theirs,
weighted by length, which is near what the model makes of the pair (a median cosine of 0.94). So words and vectors
agree, the texts gather around the topics of real ones, and there are 3,200,000 to draw from.
"""

import asyncio
import hashlib
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from benchmarks.support.data import sentences
from harness.synthetic.contents import Texts
from kith.ml.embedder import load_embedder
from kith.settings import Settings

EMBEDDED, NEIGHBOURS = 8000, 400


def unused(data: Path) -> list[str]:
    """The sentences that no stored text is made of."""
    return sentences(data)[EMBEDDED:]


async def load(data: Path, settings: Settings) -> Texts:
    chosen = sentences(data)[:EMBEDDED]
    name = hashlib.sha256("\n".join([settings.embedding_model, *chosen]).encode()).hexdigest()[:16]
    cached = (settings.cache_dir or user_cache_path("kith")) / "benchmarks" / f"{name}.npz"
    if not cached.exists():
        embedder = await asyncio.to_thread(load_embedder, settings.embedding_model, settings.device)
        vectors = np.stack(await embedder.embed_passages(chosen))
        embedder.close()
        # The closest to each sentence is itself.
        neighbours = np.stack(
            [np.argsort(vectors @ -vector)[1 : NEIGHBOURS + 1].astype(np.int16) for vector in vectors]
        )
        cached.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft := cached.with_suffix(".draft.npz"), vectors=vectors, neighbours=neighbours)
        draft.replace(cached)
    with np.load(cached) as held:
        return Texts(chosen, held["vectors"], held["neighbours"])
