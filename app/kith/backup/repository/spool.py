"""One organization's nodes in a temporary file, where they can be replaced until they are all of one moment."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kith.backup import invariants
from kith.core.graph import Node, Unit
from kith.core.registry import kinds

_LABELS = list(dict.fromkeys("Memory" if kind.texts else kind.part_of or name for name, kind in kinds().items()))
_KEPT_WHILE_LINKED = ("Identifier", "Contact")

_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE nodes (rank INTEGER, key TEXT, part TEXT, node BLOB, PRIMARY KEY (rank, key, part));
CREATE TABLE links (
  to_rank INTEGER, to_key TEXT, label TEXT, rank INTEGER, key TEXT, PRIMARY KEY (to_rank, to_key, label, rank, key)
) WITHOUT ROWID;
CREATE INDEX carried ON links (rank, key);
"""


def targets(node: Node) -> list[Unit]:
    labels = node.rules.links
    return [Unit(labels[link.type], link.key) for link in node.links]


class Spool:
    def __init__(self) -> None:
        # SQLite gives a database without a name a private file that is unlinked at once, so even a kill leaves none.
        self._file = sqlite3.connect("")
        self._file.executescript(_TABLES)

    def close(self) -> None:
        self._file.close()

    def put(self, node: Node) -> None:
        """Add a node, or replace it and leave its parts."""
        rank, key = _row(node.unit)
        part = f"{node.kind} {invariants.name(node)}" if node.rules.part_of and not node.is_memory else ""
        self._file.execute("REPLACE INTO nodes VALUES (?, ?, ?, ?)", (rank, key, part, pickle.dumps(node)))
        if not part:
            label = "Exclusive" if "Exclusive" in node.labels else node.kind
            self._file.execute("DELETE FROM links WHERE rank = ? AND key = ?", (rank, key))
            rows = ((*_row(target), label, rank, key) for target in targets(node) if target.label != "Agent")
            self._file.executemany("REPLACE INTO links VALUES (?, ?, ?, ?, ?)", rows)

    def get(self, unit: Unit) -> Node | None:
        row = self._file.execute("SELECT node FROM nodes WHERE rank = ? AND key = ? AND part = ''", _row(unit))
        return next((pickle.loads(node) for (node,) in row), None)

    def __contains__(self, unit: Unit) -> bool:
        found = self._file.execute("SELECT 1 FROM nodes WHERE rank = ? AND key = ? AND part = ''", _row(unit))
        return found.fetchone() is not None

    def remove(self, units: Iterable[Unit]) -> None:
        rows = list(map(_row, units))
        self._file.executemany("DELETE FROM nodes WHERE rank = ? AND key = ?", rows)
        self._file.executemany("DELETE FROM links WHERE rank = ? AND key = ?", rows)

    def linking(self, units: Iterable[Unit], labels: Sequence[str]) -> set[Unit]:
        """The nodes with these labels that link to any of these."""
        query = "SELECT rank, key FROM links WHERE to_rank = ? AND to_key = ? AND label = ?"
        found = (row for unit in units for label in labels for row in self._file.execute(query, (*_row(unit), label)))
        return {Unit(_LABELS[rank], key) for rank, key in found}

    def __iter__(self) -> Iterator[Node]:
        """Each node with its parts after it, without what went with a deleted node: links to it, and its contact."""
        whole = None
        for rank, key, part, stored in self._file.execute("SELECT * FROM nodes ORDER BY rank, key, part"):
            if part:
                if whole == (rank, key):
                    yield pickle.loads(stored)
            elif _LABELS[rank] not in _KEPT_WHILE_LINKED or self._is_linked(rank, key):
                whole, node = (rank, key), pickle.loads(stored)
                yield replace(
                    node, links=[link for link, to in zip(node.links, targets(node), strict=True) if to in self]
                )

    def _is_linked(self, rank: int, key: str) -> bool:
        found = self._file.execute("SELECT 1 FROM links WHERE to_rank = ? AND to_key = ?", (rank, key))
        return found.fetchone() is not None


def _row(unit: Unit) -> tuple[int, str]:
    return _LABELS.index(unit.label), unit.key
