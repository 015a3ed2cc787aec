"""The two runtimes that turn texts into vectors. Their calls block, and may come from several threads at once."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Protocol

import numpy as np

from kith.core.text.boundaries import last_boundary
from kith.core.vectors import Vector
from kith.ml.loading import cache_first, published, sentence_transformers, silence_telemetry

EXPORT = "Xenova/all-MiniLM-L6-v2"
EXPORT_WINDOW = 256

# Models that were trained with prefixes which only their model cards state. A change here needs a new version.
_PREFIXES = {
    r"(?i)\be5-(small|base|large)(?!-instruct)": {"query": "query: ", "document": "passage: "},
    r"(?i)\bbge-(small|base|large)-en": {"query": "Represent this sentence for searching relevant passages: "},
    r"(?i)\bnomic-embed-text": {"query": "search_query: ", "document": "search_document: "},
}


class Encoder(Protocol):
    def query(self, text: str) -> Vector: ...

    def passages(self, texts: Sequence[str]) -> list[Vector]: ...


class OnnxEncoder:
    """The default model's int8 export, on ONNX Runtime.

    Each text runs alone. The export scales its activations by their range over the whole batch, so in a batch a
    text's vector would depend on its neighbours, which may be another organization's.
    """

    def __init__(self) -> None:
        silence_telemetry()
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(published(EXPORT, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(EXPORT_WINDOW)
        options = onnxruntime.SessionOptions()
        # A run stays on the calling thread. The runtime's own pool spins between runs, on cores that Neo4j needs.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            published(EXPORT, "onnx/model_quantized.onnx"), options, ["CPUExecutionProvider"]
        )

    def query(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pooled: Vector = self._session.run(None, inputs)[0][0].sum(axis=0)
        return pooled / np.linalg.norm(pooled)

    def passages(self, texts: Sequence[str]) -> list[Vector]:
        return [self.query(text) for text in texts]


class TorchEncoder:
    """Any sentence-transformers model, by name or folder, on any device, with the prompts that it declares.

    From `version` 2 on, it also gets the prefixes that it is known to need, and no passage is cut off at its window.
    """

    def __init__(self, name: str, device: str, version: int = 1) -> None:
        self._model = cache_first(
            sentence_transformers().SentenceTransformer, name, device=device, trust_remote_code=False
        )
        prompts = self._model.prompts
        if version > 1 and not any(prompts.values()):
            prompts.update(next((own for family, own in _PREFIXES.items() if re.search(family, Path(name).name)), {}))
        # The library gives every model an empty "document" prompt, which would hide one under either other name.
        self._prompt_name = next(filter(prompts.get, ("document", "passage", "corpus")), None)
        self._window = self._model.max_seq_length if version > 1 else None

    def query(self, text: str) -> Vector:
        vector = self._model.encode_query(text, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vector, dtype=np.float32)

    def passages(self, texts: Sequence[str]) -> list[Vector]:
        """One that is longer than the model's window gets the mean of its parts' vectors."""
        cut = [self._fitting(text) for text in texts]
        vectors = iter(
            self._model.encode_document(
                list(chain(*cut)), prompt_name=self._prompt_name, normalize_embeddings=True, show_progress_bar=False
            )
        )
        sums = np.array([sum(next(vectors) for _ in parts) for parts in cut], dtype=np.float32)
        return [each / (np.linalg.norm(each) or 1) for each in sums]

    def _fitting(self, text: str) -> list[str]:
        prefixed = self._model.prompts.get(self._prompt_name, "") + text
        if (
            not self._window
            or len(text) < 2
            or self._model.preprocess([prefixed])["input_ids"].shape[-1] < self._window
        ):
            return [text]
        middle = last_boundary(text, len(text) // 3, 2 * len(text) // 3)
        return self._fitting(text[:middle]) + self._fitting(text[middle:])
