"""The pinned jars, and the per-user cache that holds them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path


@dataclass(frozen=True)
class Jar:
    coordinates: str
    size: int
    sha256: str

    @property
    def repository_path(self) -> str:
        """Where a Maven repository keeps it."""
        group, artifact, version, *classifier = self.coordinates.split(":")
        return f"{group.replace('.', '/')}/{artifact}/{version}/{'-'.join([artifact, version, *classifier])}.jar"

    @property
    def filename(self) -> str:
        """Its name in the cache. The checksum in it keeps apart jars of one name from different groups."""
        return f"{self.sha256[:8]}-{self.repository_path.rpartition('/')[2]}"

    def is_at(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except FileNotFoundError:
            return False


def locked_jars() -> list[Jar]:
    lines = files("kith.runtime.embedded").joinpath("jars.lock").read_text().splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(coordinates, int(size), sha256) for coordinates, size, sha256 in rows]


def missing_jars(jars: Sequence[Jar], folder: Path) -> list[Jar]:
    """Those that the folder lacks or holds damaged. Every byte is checked, at every start."""
    return [jar for jar in jars if not jar.is_at(folder / jar.filename)]
