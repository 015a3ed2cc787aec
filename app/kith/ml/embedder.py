"""Embeds questions and passages off the event loop, without letting large jobs hold up small ones."""

import asyncio
from collections.abc import Iterator, Sequence

from kith.core.concurrency.offload import CORES, FairThreads
from kith.core.errors import SetupError
from kith.core.vectors import Vector
from kith.ml.calibration import Calibration
from kith.ml.encoders import Encoder, OnnxEncoder, TorchEncoder
from kith.monitoring.metrics import EMBEDDINGS
from kith.monitoring.requests import timed

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LATEST_VERSION = 2

MAX_CHARACTERS = 4_000
"""Text past this is beyond the default model's window, and is cut off before it costs time in the tokenizer."""

_BATCH_CHARACTERS = 2_000


class Embedder:
    """A loaded model. Questions, small writes and large writes each have their own threads."""

    def __init__(self, name: str, encoder: Encoder, version: int = 1) -> None:
        self.name = name
        self.version = version
        self.dimensions = len(encoder.query("ready"))
        self.calibration = Calibration() if name == DEFAULT_MODEL else Calibration.fitted(encoder)
        """Every cosine goes through this before it meets a threshold or a weight."""
        self._encoder = encoder
        self._queries = FairThreads(CORES, "embed-query")
        self._writes = FairThreads(CORES, "embed-write")
        self._bulk = FairThreads(CORES, "embed-bulk")

    @property
    def maker(self) -> tuple[str, int, int]:
        """As a `Generation` of its vectors has it."""
        return self.name, self.dimensions, self.version

    async def embed_query(self, text: str) -> Vector:
        loop = asyncio.get_running_loop()
        with timed(EMBEDDINGS, "query"):
            vector = await loop.run_in_executor(self._queries, self._encoder.query, text[:MAX_CHARACTERS])
        return self.calibration.centred(vector)

    async def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        """One vector for each text, in order."""
        loop = asyncio.get_running_loop()
        batches = list(_batches(texts))
        if not batches:
            return []
        if len(batches) == 1:
            with timed(EMBEDDINGS, "write"):
                return await loop.run_in_executor(self._writes, self._encoder.passages, batches[0])
        waiting = enumerate(batches)
        done: list[list[Vector]] = [[] for _ in batches]

        async def work() -> None:
            # Queueing a batch only when one has finished lets concurrent large writes take turns.
            for index, batch in waiting:
                done[index] = await loop.run_in_executor(self._bulk, self._encoder.passages, batch)

        with timed(EMBEDDINGS, "bulk"):
            await asyncio.gather(*(work() for _ in range(CORES)))
        return [vector for vectors in done for vector in vectors]

    def queries_waiting(self, org: str) -> bool:
        """Whether questions of this organization are queueing for a thread."""
        return self._queries.has_waiting(org)

    def writes_waiting(self, org: str) -> bool:
        """Whether small writes of this organization are queueing for a thread."""
        return self._writes.has_waiting(org)

    def close(self) -> None:
        for threads in (self._queries, self._writes, self._bulk):
            threads.shutdown(wait=False, cancel_futures=True)


def latest_version(name: str) -> int:
    """The way that a new store gives texts to this model. The default model has only ever had one."""
    return 1 if name == DEFAULT_MODEL else LATEST_VERSION


def load_embedder(name: str, device: str = "cpu", version: int | None = None) -> Embedder:
    """Loads a model by its name on the hub or its folder, fetching it the first time. Blocks.

    `version` is a store's way of giving it texts, and by default the latest.
    """
    version = version or latest_version(name)
    try:
        light = (name, device) == (DEFAULT_MODEL, "cpu")
        return Embedder(name, OnnxEncoder() if light else TorchEncoder(name, device, version), version)
    except SetupError:
        raise
    except Exception as error:  # The hub, the tokenizers and the two runtimes have no error class in common.
        raise SetupError(
            f"Could not load the embedding model {name!r} on {device!r}. Check the name and the device, and that "
            f"huggingface.co can be reached the first time. The cause: {error}"
        ) from error


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if batch and size + len(text) > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(text[:MAX_CHARACTERS])
        size += len(text)
    if batch:
        yield batch
