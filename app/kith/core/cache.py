"""Where Kith keeps what it can fetch again: Neo4j's jars and the converted models."""

from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(chosen: Path | None) -> Path:
    return (chosen or user_cache_path("kith")).expanduser().resolve()
