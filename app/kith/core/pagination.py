"""Keyset paging over lists that are ordered by a time and then an id, or by a name."""

from base64 import b64decode, urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from kith.core.errors import Invalid
from kith.core.limits import Limits
from kith.core.time import utc

T = TypeVar("T")


class Cursor(NamedTuple):
    """The sort key of a row."""

    at: datetime
    id: str

    def encode(self) -> str:
        return urlsafe_b64encode(f"{self.at.isoformat()} {self.id}".encode()).decode()

    @classmethod
    def decode(cls, text: str) -> "Cursor":
        try:
            at, row_id = urlsafe_b64decode(text).decode().split(" ", 1)
            return cls(utc(datetime.fromisoformat(at)), row_id)
        except ValueError:
            raise Invalid("`after` must be the end cursor of an earlier page.", field="after") from None


@dataclass(frozen=True, slots=True)
class Slice(Generic[T]):
    """One page of a list."""

    nodes: Sequence[T] = ()
    has_next_page: bool = False
    cursor_of: Callable[[T], str] = str

    @property
    def end_cursor(self) -> str | None:
        return self.cursor_of(self.nodes[-1]) if self.nodes else None


@dataclass(frozen=True, slots=True)
class Window:
    """Which page of a list is wanted."""

    first: int
    after: Cursor | None = None

    @classmethod
    def of(cls, first: int, after: str | None, limits: Limits) -> "Window":
        limits.check_page(first, "first")
        return cls(first, Cursor.decode(after) if after else None)

    def parameters(self) -> dict[str, object]:
        """What a statement needs. It fetches one row more, which shows whether another page follows."""
        after_at, after_id = self.after or (None, None)
        return {"limit": self.first + 1, "after_at": after_at, "after_id": after_id}

    def slice(self, rows: Sequence[T], cursor: Callable[[T], Cursor]) -> Slice[T]:
        return Slice(rows[: self.first], len(rows) > self.first, lambda row: cursor(row).encode())


def name_after(cursor: str | None) -> str:
    """The name that the wanted rows follow. Every name follows the empty one."""
    try:
        return b64decode(cursor or "", altchars="-_", validate=True).decode()
    except ValueError:
        raise Invalid("`after` is not the end cursor of an earlier page of this list.", field="after") from None


def named_slice(nodes: Sequence[T], more: bool, name: Callable[[T], str]) -> Slice[T]:
    return Slice(nodes, more, lambda node: urlsafe_b64encode(name(node).encode()).decode())
