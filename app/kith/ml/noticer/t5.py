"""flan-t5-large in int8 on CTranslate2, asked multiple-choice questions. Runs only in the child process."""

from pathlib import Path

import numpy as np

from kith.core.vectors import Vector
from kith.ml.noticer.prompts import LETTERS

MODEL = "google/flan-t5-large"
ADAPTER = Path(__file__).with_name("adapter.safetensors")
"""What benchmarks/noticing/fit.py adds to its weights."""

_WINDOW = 1024


class T5:
    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Translator
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_WINDOW)
        self._model = Translator(str(folder), compute_type="int8", inter_threads=1, intra_threads=1)
        self._words = [self._tokenizer.encode(word).ids[0] for word in (*LETTERS, "yes", "no")]

    def choose(self, prompt: str) -> Vector:
        """The logit of each letter, then of yes and of no, as the first word of the model's answer."""
        [result] = self._model.translate_batch(
            [self._tokenizer.encode(prompt).tokens], beam_size=1, max_decoding_length=1, return_logits_vocab=True
        )
        return np.array(result.logits[0][0], dtype=np.float32).ravel()[self._words]
