"""Follows the embedded Neo4j's transaction log, to learn which nodes and relationships change.

Community has no change data capture. But every commit is in this log before it is applied or acknowledged, whoever
made it. The layout is that of the Neo4j in `jars.lock`, and whatever does not fit it is an error, never passed over.
"""

import re
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kith.core.errors import SetupError

_FORMAT, _HEADER_BYTES = 9, 128
_START, _COMMAND, _COMMIT = 1, 3, 5
_IN_USE, _SECOND_UNIT, _OF_NODE, _OF_LINK = 1, 8, 64, 128
_NODE, _PROPERTY, _LINK, _GROUP, _SCHEMA = 1, 2, 3, 9, 18
_HALVES = {22: _NODE, 23: _NODE, 24: _PROPERTY, 25: _PROPERTY, 26: _LINK, 27: _LINK}
"""The commands that create or delete a record. The others hold it twice, as it was and as it is."""
_NAME_BYTES = {4: 5, 5: 9, 8: 5}
"""The commands that add a type, a property or a label, with the size of a record before its name."""
_PLAIN_BYTES = {16: 20, 17: 12, 19: 26, 20: 16}
"""The commands for counts and the store's version, with their sizes."""


@dataclass(slots=True)
class Changes:
    """Neo4j's own ids of what was created, changed or deleted, and of some neighbours."""

    nodes: set[int] = field(default_factory=set)
    links: set[int] = field(default_factory=set)
    commits: int = 0


class TransactionLog:
    """It starts at the top of the latest file. Call `read` often, as Neo4j soon deletes the files that it has left."""

    def __init__(self, folder: Path) -> None:
        self._stem = folder / "neostore.transaction.db"
        self._changes = Changes()
        self._open(self._latest())

    def close(self) -> None:
        self._file.close()

    def take(self) -> Changes:
        """What has changed since the last call."""
        taken, self._changes = self.read(), Changes()
        return taken

    def is_at(self, commits: int) -> bool:
        """Whether it has just this many commits since `take`, and no part of another."""
        return self.read().commits == commits and not self._unread

    def read(self) -> Changes:
        """What has changed since `take`, so far."""
        while True:
            left = self._latest() > self._number
            self._read_on()
            if not left:
                return self._changes
            if self._unread:
                raise _unknown("a file that ends within a commit")
            self.close()
            self._open(self._number + 1)

    def _latest(self) -> int:
        """A file that is still being made holds no commit."""
        numbers = []
        for path in self._stem.parent.glob(f"{self._stem.name}.*"):
            with suppress(FileNotFoundError, ValueError):
                if path.stat().st_size >= _HEADER_BYTES:
                    numbers.append(int(path.suffix[1:]))
        return max(numbers, default=0)

    def _open(self, number: int) -> None:
        """It raises for a file that Neo4j has deleted unread."""
        self._number, self._position, self._unread = number, _HEADER_BYTES, 0
        self._file = Path(f"{self._stem}.{number}").open("rb", buffering=0)  # noqa: SIM115
        if (found := self._file.read(1)) != bytes([_FORMAT]):
            self.close()
            raise _unknown(f"the format {found!r}")

    def _read_on(self) -> None:
        self._file.seek(self._position)
        entries, whole = _Entries(self._file.read(), self._changes), 0
        try:
            while True:
                entries.transaction()
                whole = entries.at
                self._changes.commits += 1
        except struct.error:  # The rest is yet to be written.
            self._position, self._unread = self._position + whole, len(entries.data) - whole


class _Entries:
    def __init__(self, data: bytes, changes: Changes) -> None:
        self.data = data
        self.at = 0
        self._changes = changes
        self._ownerless = False

    def transaction(self) -> None:
        version, entry, _, _, number, _, extra = self._take("<BBqqqqi")
        if entry != _START:
            raise _unknown(f"a commit that starts with the entry {entry}")
        self.at += extra
        self._ownerless = False
        while (entry := self._take("<BB")) == (version, _COMMAND):
            if (command := self._take("<B")[0]) == _SCHEMA:
                # A commit that changes an index or a constraint changes no data, so its end is all that matters.
                end = re.compile(re.escape(struct.pack("<BBq", version, _COMMIT, number))).search(self.data, self.at)
                self.at, self._ownerless = end.start() if end else len(self.data), False
            else:
                self._command(command)
        if entry != (version, _COMMIT) or self._take("<qqi")[0] != number or self._ownerless:
            raise _unknown(f"the commit {number}")

    def _command(self, command: int) -> None:
        if command in _PLAIN_BYTES:
            self.at += _PLAIN_BYTES[command]
        elif command in _NAME_BYTES:
            self.at += 4
            for _ in range(2):
                self.at += _NAME_BYTES[command]
                self._blocks()
        else:
            [record] = self._take("<q")
            for _ in range(1 if command in _HALVES else 2):
                self._record(_HALVES.get(command, command), record, *self._take("<B"))

    def _record(self, kind: int, record: int, flags: int) -> None:
        second_unit = 8 if flags & _SECOND_UNIT else 0
        if kind == _NODE:
            self._changes.nodes.add(record)
            self.at += (25 if flags & _IN_USE else 0) + second_unit
            self._blocks()
        elif kind == _LINK:
            self._changes.links.add(record)
            self.at += (61 if flags & _IN_USE else 4) + second_unit
        elif kind == _GROUP:
            self.at += 45 + second_unit
        elif kind == _PROPERTY:
            _, _, owner, values = self._take("<qqqB")
            if flags & (_OF_NODE | _OF_LINK):
                (self._changes.nodes if flags & _OF_NODE else self._changes.links).add(owner)
            elif flags & _IN_USE:
                self._ownerless = True
            for _ in range(values):
                [size] = self._take("<B")
                self.at += size
                self._blocks()
            self._blocks()
        else:
            raise _unknown(f"the command {kind}")

    def _blocks(self) -> None:
        """Pass the blocks that hold a long string, list or set of labels."""
        for _ in range(self._take("<i")[0]):
            if self._take("<qiB")[2] & _IN_USE:
                size, _ = self._take("<iq")
                self.at += size

    def _take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(layout, self.data, self.at)
        self.at += struct.calcsize(layout)
        return values


def _unknown(what: str) -> SetupError:
    return SetupError(f"Neo4j's transaction log has {what}, which this Kith cannot read.")
