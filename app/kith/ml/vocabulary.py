"""The words that the default model has a token for: common English, and famous names."""

from functools import cache
from pathlib import Path

import orjson

from kith.ml.encoders import EXPORT
from kith.ml.loading import REVISIONS, silence_telemetry


def is_known(word: str) -> bool:
    """Any word may be, where the default model was never fetched."""
    return not _words() or word in _words()


def inflects(word: str) -> bool:
    """Whether it has other forms, as `target` and `sales` have, and `leeds` and `raj` have not."""
    forms = {f"{word}s", f"{word}ly", f"{word.removesuffix('e')}ed", f"{word.removesuffix('y')}ies"}
    forms |= {word.removesuffix(ending) for ending in ("s", "ing", "ed")}
    return is_known(word) and any(is_known(form) for form in forms - {word} if len(form) > 3)


@cache
def _words() -> frozenset[str]:
    silence_telemetry()
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(EXPORT, "tokenizer.json", revision=REVISIONS[EXPORT])
    return frozenset(orjson.loads(Path(path).read_bytes())["model"]["vocab"] if isinstance(path, str) else ())
