"""Scores texts against a question with a cross-encoder, which is loaded when it is first needed."""

import asyncio
import logging
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from kith.domain.errors import Unavailable
from kith.models.loading import cache_first, silence_telemetry
from kith.models.threads import FairThreads
from kith.monitoring.metrics import RERANKINGS
from kith.monitoring.requests import timed

DEFAULT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

_MAX_QUERY_CHARACTERS = 500
# Texts are sorted by length and padded to the longest of their batch, so small batches waste the least.
_BATCH_SIZE = 8

logger = logging.getLogger(__name__)


class Reranker:
    def __init__(self, name: str = DEFAULT_RERANKER, device: str = "cpu") -> None:
        self.name = name
        self._device = device
        self._thread = FairThreads(1, "rerank")

    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """How well each text answers the query, as a logit: higher is better."""
        if not texts:
            return []
        pairs = [(query[:_MAX_QUERY_CHARACTERS], text) for text in texts]
        with timed(RERANKINGS):
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._predict, pairs)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _predict(self, pairs: list[tuple[str, str]]) -> list[float]:
        logits = self._model.predict(
            pairs, batch_size=_BATCH_SIZE, activation_fn=lambda logit: logit, show_progress_bar=False
        )
        return [float(logit) for logit in logits]

    @cached_property
    def _model(self) -> Any:
        silence_telemetry()
        try:
            from sentence_transformers import CrossEncoder

            return cache_first(CrossEncoder, self.name, device=self._device, trust_remote_code=False)
        except Exception as error:  # The cause may name the server's paths, so only the log has it.
            logger.error("Could not load the reranker %r on %r: %s", self.name, self._device, str(error))
            raise Unavailable(
                "The reranker could not be loaded; the server's log says why. Search without rerank, or try later."
            ) from error
