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

    @property
    def edges(self) -> "list[Edge[T]]":
        return [Edge(node=node, cursor=self.page_info.cursor_of(node)) for node in self.nodes]


@strawberry.type(description="Where a page ends.")
class PageInfo:
    has_next_page: bool = field("Whether more follow.")
    end_cursor: str | None = field("Pass it as `after` for the next page. Null on an empty page.")

    @resolver("Always false: lists are read forwards only.")
    @staticmethod
    def has_previous_page() -> bool:
        return False

    @resolver("The first item's cursor. Null on an empty page.")
    @staticmethod
    def start_cursor(page: Parent[Slice[Any]]) -> str | None:
        return page.cursor_of(page.nodes[0]) if page.nodes else None


@strawberry.type(description="An item, with its place in its list.")
class Edge(Generic[T]):
    node: T = field("The item.")
    cursor: str = field("Pass it as `after` for the items that follow.")


@strawberry.type(description="One page of a list.")
class Connection(Generic[T]):
    """Strawberry names `Connection[Entry]` EntryConnection. Resolvers return a `Listing` for it."""

    nodes: list[T] = field("This page's items.")
    edges: list[Edge[T]] = field("The same items with their cursors, as Relay reads them.")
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
