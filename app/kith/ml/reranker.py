"""Scores texts against a question with a cross-encoder, which is loaded when it is first needed."""

import asyncio
import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from kith.core.cache import cache_folder
from kith.core.concurrency.offload import FairThreads
from kith.core.errors import Unavailable
from kith.ml.cross_encoders import DEFAULT_RERANKER, CrossEncoder, Int8CrossEncoder, TorchCrossEncoder
from kith.monitoring.metrics import RERANKINGS
from kith.monitoring.requests import timed

_MAX_QUERY_CHARACTERS = 500

logger = logging.getLogger(__name__)


class Reranker:
    def __init__(self, name: str = DEFAULT_RERANKER, device: str = "cpu", cache_dir: Path | None = None) -> None:
        self.name = name
        self._device = device
        self._cache_dir = cache_dir
        self._thread = FairThreads(1, "rerank")

    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """How well each text answers the query, as a logit: higher is better."""
        if not texts:
            return []
        with timed(RERANKINGS):
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._logits, query, texts)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _logits(self, query: str, texts: Sequence[str]) -> list[float]:
        return self._model.logits(query[:_MAX_QUERY_CHARACTERS], texts)

    @cached_property
    def _model(self) -> CrossEncoder:
        try:
            if (self.name, self._device) == (DEFAULT_RERANKER, "cpu"):
                return Int8CrossEncoder(cache_folder(self._cache_dir))
            return TorchCrossEncoder(self.name, self._device)
        except Exception as error:  # The cause may name the server's paths, so only the log has it.
            logger.error("Could not load the reranker %r on %r: %s", self.name, self._device, str(error))
            raise Unavailable(
                "The reranker could not be loaded; the server's log says why. Search without rerank, or try later."
            ) from error
