"""Keeps Neo4j from running out of disk, which it survives only by being restarted."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import randbytes

from kith.core.errors import Unavailable

MIB = 1 << 20
LOW_BYTES = 128 * MIB
"""With less free, only forgetting is written. The rest is for checkpoints and for merging index segments."""
_SMALL_DISK_SHARE = 8
"""A small disk keeps an eighth free instead."""
LAST_BYTES = 8 * MIB
"""With less free, nothing is written, and Neo4j is not started again."""
RESERVE_BYTES = 32 * MIB
"""The size of a file that is given up when something else has filled the disk."""


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reserve = folder / "reserve"

    def check(self, vital: bool) -> None:
        """Raises unless there is room for a write. A vital one, such as forgetting, may use the last of it."""
        total, _, free = shutil.disk_usage(self._folder)
        needed = LAST_BYTES if vital else min(LOW_BYTES, max(total // _SMALL_DISK_SHARE, 2 * LAST_BYTES))
        if free < needed:
            raise Unavailable(
                f"The disk that holds Kith's data is full: {free // MIB} MiB are free, and writing needs "
                f"{needed // MIB}. Nothing is lost, and Kith carries on by itself once there is room."
            )

    def keep_reserve(self) -> None:
        """Give the reserve up when the disk is all but full, and take it back once there is plenty of room."""
        with suppress(OSError):
            free = shutil.disk_usage(self._folder).free
            if free < 2 * LAST_BYTES:
                self._reserve.unlink(missing_ok=True)
            elif free > LOW_BYTES + 2 * RESERVE_BYTES and not self._reserve.exists():
                self._reserve.touch(0o600)
                # Zeros would take no room on a file system that compresses.
                self._reserve.write_bytes(randbytes(MIB) * (RESERVE_BYTES // MIB))
