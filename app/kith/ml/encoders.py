"""The two runtimes that turn texts into vectors. Their calls block, and may come from several threads at once."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from kith.core.vectors import Vector
from kith.ml.loading import cache_first, published, silence_telemetry

EXPORT = "Xenova/all-MiniLM-L6-v2"
EXPORT_WINDOW = 256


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
    """Any sentence-transformers model, by name or folder, on any device, with the prompts that it declares."""

    def __init__(self, name: str, device: str) -> None:
        silence_telemetry()
        from sentence_transformers import SentenceTransformer

        self._model = cache_first(SentenceTransformer, name, device=device, trust_remote_code=False)
        # The library gives every model an empty "document" prompt, which would hide one under either other name.
        self._prompt_name = next(filter(self._model.prompts.get, ("document", "passage", "corpus")), None)

    def query(self, text: str) -> Vector:
        vector = self._model.encode_query(text, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vector, dtype=np.float32)

    def passages(self, texts: Sequence[str]) -> list[Vector]:
        vectors = self._model.encode_document(
            list(texts), prompt_name=self._prompt_name, normalize_embeddings=True, show_progress_bar=False
        )
        return list(np.asarray(vectors, dtype=np.float32))
