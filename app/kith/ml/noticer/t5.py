"""flan-t5-base in int8 on CTranslate2, asked questions whose answer is yes or no. Runs only in the child process."""

from pathlib import Path

import numpy as np

MODEL = "google/flan-t5-base"

_WINDOW = 512


class T5:
    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Translator
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_WINDOW)
        self._model = Translator(str(folder), compute_type="int8", inter_threads=1, intra_threads=1)
        self._yes = self._tokenizer.encode("yes Yes", add_special_tokens=False).ids
        self._no = self._tokenizer.encode("no No", add_special_tokens=False).ids

    def leaning(self, prompts: list[str]) -> list[float]:
        """For each prompt, the log of the odds that the model's answer starts with yes rather than no."""
        results = self._model.translate_batch(
            [self._tokenizer.encode(prompt).tokens for prompt in prompts],
            beam_size=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        logits = np.array([np.array(result.logits[0][0]).ravel() for result in results])
        odds = np.logaddexp.reduce(logits[:, self._yes], axis=1) - np.logaddexp.reduce(logits[:, self._no], axis=1)
        return [float(value) for value in odds]
