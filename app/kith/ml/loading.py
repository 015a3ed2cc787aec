"""What every model needs in order to load: no reporting home, and no network once it is cached."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

from kith.core.errors import SetupError

Loaded = TypeVar("Loaded")

REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "google/flan-t5-large": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
}
"""The commits of the default models. Stored vectors and fitted weights hold only for these."""


def silence_telemetry() -> None:
    """Call before importing a model runtime. Both report usage by default, and read these as they are imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


def published(model: str, file: str) -> str:
    """The path of one of a default model's files, which is fetched the first time."""
    silence_telemetry()
    from huggingface_hub import hf_hub_download

    return str(hf_hub_download(model, file, revision=REVISIONS[model]))


def require_models() -> None:
    if not find_spec("sentence_transformers"):
        raise SetupError(
            "Another model than the default, or a device other than `cpu`, needs the extra `models`. In a checkout, "
            'run `make models`. Otherwise run `pip install "kith-memory[models]"` in Kith\'s environment.'
        )


def sentence_transformers() -> Any:
    require_models()
    silence_telemetry()
    import sentence_transformers

    return sentence_transformers


def cache_first(load: Callable[..., Loaded], *arguments: str, **options: object) -> Loaded:
    """Calls a Hugging Face loader, which would otherwise ask the hub for a newer version at every start."""
    try:
        return load(*arguments, local_files_only=True, **options)
    except (OSError, ValueError):
        return load(*arguments, local_files_only=False, **options)
