"""What every model needs in order to load: no reporting home, and no network once it is cached."""

import os
from collections.abc import Callable
from typing import TypeVar

Loaded = TypeVar("Loaded")


def silence_telemetry() -> None:
    """Call before importing a model runtime. Both report usage by default, and read these as they are imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


def cache_first(load: Callable[..., Loaded], *arguments: str, **options: object) -> Loaded:
    """Calls a Hugging Face loader, which would otherwise ask the hub for a newer version at every start."""
    try:
        return load(*arguments, local_files_only=True, **options)
    except (OSError, ValueError):
        return load(*arguments, local_files_only=False, **options)
