"""Lists that grow, which are read a page at a time."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import strawberry
from strawberry import Parent

from kith.api.graphql.fields import field, resolver
from kith.core.pagination import Slice

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Listing(Generic[T]):
    """A page, and a way to count the whole list that is only used if the count is selected."""

    page_info: Slice[T]
    count: Callable[[], Awaitable[int | None]]

    @property
    def nodes(self) -> Sequence[T]:
        return self.page_info.nodes


@strawberry.type(description="Where a page ends.")
class PageInfo:
    has_next_page: bool = field("Whether more follow.")
    end_cursor: str | None = field("Pass it as `after` for the next page. Null on an empty page.")


@strawberry.type(description="One page of a list.")
class Connection(Generic[T]):
    """Strawberry names `Connection[Entry]` EntryConnection. Resolvers return a `Listing` for it."""

    nodes: list[T] = field("This page's items.")
    page_info: PageInfo = field("Where this page ends.")

    @resolver("How many items the whole list has. It costs a further statement.")
    @staticmethod
    async def total_count(listing: Parent[Listing[Any]]) -> int:
        return await listing.count() or 0


def counted(total: int) -> Callable[[], Awaitable[int]]:
    """The count of a list whose length is already known."""

    async def count() -> int:
        return total

    return count
