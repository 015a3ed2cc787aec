"""GraphQL operations, each made from a field's signature and the type of its result."""

import re
from typing import Any, Generic, TypeVar, cast

from kith_client._internal.connection import Request
from kith_client._internal.shapes import Reader, shape, wire
from kith_client._internal.steps import Steps
from kith_client.errors import Invalid, LimitExceeded

T = TypeVar("T")

PAGE = 100
_ARGUMENT = re.compile(r"(\w+): ([\w\[\]!]+)")


def _request(document: str, variables: dict[str, object]) -> Request:
    """An entry's `type` is an enum, but a thing's or a relation's is a text, whose case counts."""
    typed = {"type": variables.get("type")} if "$type: String" in document else {}
    return Request(document, wire(variables) | typed)


class Operation(Generic[T]):
    """`path` leads from the root to the result, as in `memorize(input: MemorizeInput!).entry`."""

    def __init__(self, kind: str, path: str, result: object) -> None:
        self.variables = ", ".join(f"${name}: {type_}" for name, type_ in _ARGUMENT.findall(path))
        self.selection, read = shape(result, _ARGUMENT.sub(r"\1: $\1", path).split("."))
        self.read = cast(Reader, read)
        self.document = f"{kind}({self.variables}) {self.selection}".replace("()", "")

    def __call__(self, **variables: object) -> Steps[T]:
        return cast(T, self.read((yield _request(self.document, variables))))


def query(path: str, result: type[T]) -> Operation[T]:
    return Operation("query", path, result)


def lookup(path: str, result: type[T]) -> Operation[T | None]:
    return Operation("query", path, result)


def mutation(path: str, result: type[T]) -> Operation[T]:
    return Operation("mutation", path, result)


class Listing(Generic[T]):
    """A connection, read as one list. The path's last field has its other arguments, and is given the paging ones."""

    def __init__(self, path: str, node: type[T]) -> None:
        paged = f"{path[:-1]}, " if path.endswith(")") else f"{path}("
        outline = Operation[Any]("query", f"{paged}first: Int!, after: String).NODES", Any).document
        nodes, self._read = shape(node, ["nodes"])
        self.document = outline.replace("NODES", f"{nodes[1:-1]} pageInfo {{ hasNextPage endCursor }}")
        self._find = shape(Any, re.sub(r"\(.*?\)", "", path).split("."))[1]

    def page(self, first: int, after: str | None, **variables: object) -> Steps[tuple[list[T], str | None]]:
        """Some nodes, and the cursor after them if there are more."""
        data = yield _request(self.document, variables | {"first": first, "after": after})
        if (found := cast(Reader, self._find)(data)) is None:
            return [], None
        more = found["pageInfo"]
        return cast(Reader, self._read)(found), (more["endCursor"] or after) if more["hasNextPage"] else None

    def __call__(self, limit: int | None, **variables: object) -> Steps[list[T]]:
        """The first `limit` nodes, or all of them."""
        if limit is not None and limit < 0:
            raise Invalid("`limit` cannot be negative.", field="limit")
        nodes: list[T] = []
        size, after = PAGE, None
        while True:
            first = size if limit is None else min(size, limit - len(nodes))
            try:
                some, after = yield from self.page(first, after, **variables)
            except LimitExceeded as refused:
                if refused.bound != "page" or refused.limit >= first:
                    raise
                size = refused.limit
                continue
            nodes += some
            if after is None or len(nodes) == limit:
                return nodes
