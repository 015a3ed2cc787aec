"""The new store that a scrub builds, and the exchange of the old one's files for it.

One empty file decides. Until it exists the old store is untouched, and the draft can be thrown away. From then on the
old store is never opened again: whoever launches Neo4j next finishes the exchange, each step of which can be repeated.
"""

import logging
import os
import shutil
from pathlib import Path

from kith.core.errors import SetupError
from kith.runtime.embedded import jvm
from kith.runtime.embedded.directory import DataDirectory, write_private
from kith.runtime.embedded.disk import LOW_BYTES, MIB

log = logging.getLogger(__name__)

_STORE = ("databases/neo4j", "transactions/neo4j")
"""The records with their indexes, and the transaction logs. Neo4j's `system` database holds only logins, and stays."""
_TRACES = ("logs/*", "unfinished-*", "hs_err_pid*", "core", "core.*", "*.hprof")
"""What else may quote the store, under Neo4j's home: its logs, stores that were set aside, and Java's crash dumps."""


class DraftStore:
    """Only the holder of the directory's store lock may change it."""

    def __init__(self, directory: DataDirectory) -> None:
        self._home = directory.home
        self._data = directory.home / "data"
        self.path = self._data / "scrub"
        """A data directory of its own. It lies beside the store, so that renaming is enough to move it in."""
        self._own_home = DataDirectory(self.path).home
        self._verified = self.path / "verified"

    def check_room(self) -> None:
        """Raises unless a second store fits, and can take the place of the first."""
        parts = [self._data / part for part in _STORE]
        paths = [*parts, *(path for part in parts for path in part.rglob("*"))]
        device = self._data.stat().st_dev
        size = 0
        for path in paths:
            try:
                status = path.lstat()
            except FileNotFoundError:  # A running Neo4j merges index segments.
                continue
            if path.is_symlink() or (path.is_dir() and status.st_dev != device):
                raise SetupError(f"{path} is a link or a mount, which a scrub cannot replace. Link {self._data} whole.")
            size += status.st_size
        # The copy's transaction logs can be as large as the copy, until a checkpoint prunes them.
        free, needed = shutil.disk_usage(self._data).free, 2 * size + LOW_BYTES
        if free < needed:
            raise SetupError(f"A scrub needs {needed // MIB} MiB free in {self._data}, which has {free // MIB}.")

    def accept(self) -> None:
        """Decide for the draft. Its Neo4j has stopped, and the old store has taken no write since it was copied."""
        for folder, _, names in os.walk(self.path):
            _sync(*(Path(folder, name) for name in names), Path(folder))
        _sync(self._data)
        write_private(self._verified, "")
        _sync(self.path)

    def check_gone(self) -> None:
        if self.path.exists():
            raise SetupError(f"{self.path} could not be deleted, and may hold old files. Each start tries again.")

    def finish(self) -> None:
        """Move an accepted draft in, and delete the old files. No Neo4j is running on either."""
        if not self._verified.exists():
            return
        for index, part in enumerate(_STORE):
            new, place = self._own_home / "data" / part, self._data / part
            if new.exists():
                if place.exists():
                    place.rename(self.path / f"old-{index}")
                new.rename(place)
            _sync(place.parent, self.path)
        try:
            for trace in [path for pattern in _TRACES for path in self._home.glob(pattern)]:
                _remove(trace)
            # The decision goes last, so that an interruption leaves no old file that nobody will look for.
            for path in sorted(self.path.iterdir(), key=lambda path: path == self._verified):
                _remove(path)
            self.path.rmdir()
        except OSError as error:
            log.error("The scrubbed store is in place, but an old file is not deleted yet: %s", error)

    def discard(self) -> None:
        """Throw away a draft that was not accepted, with any Neo4j that a killed scrub left on it."""
        if self.path.exists() and not self._verified.exists():
            for orphan in jvm.running_in(self._own_home) if self._own_home.exists() else ():
                jvm.end(jvm.Orphan(orphan), 0)
            shutil.rmtree(self.path, ignore_errors=True)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()


def _sync(*paths: Path) -> None:
    """Make files, and the names in folders, outlast a power cut. Windows cannot open a folder for this."""
    for path in paths if os.name == "posix" else ():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
