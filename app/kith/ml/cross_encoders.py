"""The two runtimes that score a text against a question. Loading and scoring block."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from kith.core.concurrency.offload import CORES
from kith.ml.converting import convert_apart, converted_folder
from kith.ml.loading import cache_first, published, sentence_transformers

DEFAULT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

_WINDOW = 512
# Texts are sorted by length and padded to the longest of their batch, so small batches waste the least.
_BATCH_SIZE = 8


class CrossEncoder(Protocol):
    def logits(self, question: str, texts: Sequence[str]) -> list[float]: ...


class Int8CrossEncoder:
    """The default model on CTranslate2, which takes half of PyTorch's time on a CPU.

    That runs the encoder alone, so the classifier on top is applied here.
    """

    def __init__(self, cache_dir: Path) -> None:
        from ctranslate2 import Encoder
        from safetensors import safe_open
        from tokenizers import Tokenizer

        convert_apart(DEFAULT_RERANKER, folder := converted_folder(cache_dir, DEFAULT_RERANKER))
        with safe_open(published(DEFAULT_RERANKER, "model.safetensors"), "np") as weights:
            self._weight, self._bias = (weights.get_tensor(f"classifier.{name}")[0] for name in ("weight", "bias"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_WINDOW)
        self._model = Encoder(str(folder), compute_type="int8", inter_threads=CORES, intra_threads=1)

    def logits(self, question: str, texts: Sequence[str]) -> list[float]:
        with ThreadPoolExecutor(CORES, "rerank") as threads:
            return list(threads.map(partial(self._logit, question), texts))

    def _logit(self, question: str, text: str) -> float:
        pair = self._tokenizer.encode(question, text)
        pooled = self._model.forward_batch([pair.ids], token_type_ids=[pair.type_ids]).pooler_output
        return float(np.array(pooled)[0] @ self._weight + self._bias)


class TorchCrossEncoder:
    """Any sentence-transformers cross-encoder, by name or folder, on any device."""

    def __init__(self, name: str, device: str) -> None:
        self._model = cache_first(sentence_transformers().CrossEncoder, name, device=device, trust_remote_code=False)

    def logits(self, question: str, texts: Sequence[str]) -> list[float]:
        pairs = [(question, text) for text in texts]
        logits = self._model.predict(
            pairs, batch_size=_BATCH_SIZE, activation_fn=lambda logit: logit, show_progress_bar=False
        )
        return [float(logit) for logit in logits]
