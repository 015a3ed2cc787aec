"""Keyset paging over lists that are ordered by a name."""

from base64 import b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from typing import TypeVar

from kith.domain.errors import Invalid
from kith.domain.paging import Slice

T = TypeVar("T")


def name_after(cursor: str | None) -> str:
    """The name that the wanted rows follow. Every name follows the empty one."""
    try:
        return b64decode(cursor or "", altchars="-_", validate=True).decode()
    except ValueError:
        raise Invalid("`after` is not the end cursor of an earlier page of this list.", field="after") from None


def named_slice(nodes: Sequence[T], more: bool, name: Callable[[T], str]) -> Slice[T]:
    return Slice(nodes, more, urlsafe_b64encode(name(nodes[-1]).encode()).decode() if nodes else None)
