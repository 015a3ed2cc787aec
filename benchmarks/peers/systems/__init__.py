"""One module for each system, whose `opened` gives a `Memory`. Here is what the peers share."""

import asyncio
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.peers.workload import INSTALLED, ONNX, concurrent
from kith.ml.encoders import OnnxEncoder

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 384

_threads = ThreadPoolExecutor(os.cpu_count())


async def blocking(call: Callable[..., Any], *arguments: object) -> Any:
    """Runs a blocking call. Concurrent clients get a thread for each core, and a lone one pays for no hand-over."""
    if not concurrent.get():
        return call(*arguments)
    return await asyncio.get_running_loop().run_in_executor(_threads, call, *arguments)


class Onnx:
    """Kith's embedder. A batch is spread over the cores, as Kith spreads its own."""

    def __init__(self) -> None:
        self._encoder = OnnxEncoder()
        self._threads = ThreadPoolExecutor(os.cpu_count())

    def embed(self, text: str, *_: object) -> list[float]:
        return self._encoder.query(text).tolist()

    def embed_batch(self, texts: Sequence[str], *_: object) -> list[list[float]]:
        parts = self._threads.map(self._encoder.passages, (texts[at : at + 25] for at in range(0, len(texts), 25)))
        return [vector.tolist() for part in parts for vector in part]


class Swappable:
    """A peer that keeps its embedder in an attribute."""

    embedders = (INSTALLED, ONNX)
    on_java = False

    def __init__(self, holder: object, attribute: str, ours: object) -> None:
        self._place = holder, attribute
        self._choices = {INSTALLED: getattr(holder, attribute), ONNX: ours}

    def use(self, embedder: str) -> None:
        setattr(*self._place, self._choices[embedder])
