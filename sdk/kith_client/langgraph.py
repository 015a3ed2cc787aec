"""A LangGraph store on Kith's pages. It needs `pip install "kith-client[langgraph]"`."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    MatchCondition,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    get_text_at_path,
    validate_op_namespace,
)

from kith_client._internal.items import content_of, fits, folder_of, item_of, namespace_of, page_key
from kith_client._internal.operations import PAGE
from kith_client.client import Kith
from kith_client.errors import Invalid, NotFound
from kith_client.pages import PAGES, Page, PageHit

__all__ = ["KithStore"]

_AMONG = 500
"""How many ids one search can rank."""


class KithStore(BaseStore):
    """Each namespace is a folder under `folder`, and each item a page. Kith embeds them, so there is no index to set.

    Values are redacted as any page is.

    An item is exported and erased with its user. Kith finds one in the namespaces `(…, "users", ID, …)`,
    `("memories", ID, …)` and `(ID, "memories", …)`. For another layout, `user_of` gives a namespace's user id.
    """

    def __init__(
        self,
        client: Kith | None = None,
        *,
        folder: str = "langgraph",
        user_of: Callable[[tuple[str, ...]], str | None] = lambda _: None,
    ) -> None:
        self._user_of = user_of
        self._client = client or Kith()
        self._pages = self._client.pages
        self._root = folder

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """Reads see the store as it was before the batch, and the last put of a key wins."""
        listed = list(ops)
        for op in listed:
            validate_op_namespace(op)
        puts = {(tuple(op.namespace), page_key(op.key)): _content(op) for op in listed if isinstance(op, PutOp)}
        results = [self._read(op) for op in listed]
        for (namespace, key), content in puts.items():
            folder = self._folder(namespace)
            if content is not None:
                user: dict[str, Any] = {"user_id": found} if (found := self._user_of(namespace)) else {}
                self._pages.write(key, content, folder=folder, **user)
            else:
                with suppress(NotFound):
                    if self._pages.read(key, folder=folder):  # Without `manage`, a missing page is forbidden.
                        self._pages.delete(key, folder=folder)
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        # In a thread, one store serves any number of event loops, which an async pool of connections cannot.
        return await asyncio.to_thread(self.batch, list(ops))

    def _folder(self, namespace: Iterable[str]) -> str:
        return folder_of([self._root, *namespace])

    def _read(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            page = self._pages.read(page_key(op.key), folder=self._folder(op.namespace))
            return None if page is None else Item(**item_of(page))
        if isinstance(op, SearchOp):
            return list(islice(self._search(op), op.offset, op.offset + op.limit))
        return self._namespaces(op) if isinstance(op, ListNamespacesOp) else None

    def _search(self, op: SearchOp) -> Iterator[SearchItem]:
        """Lazily, so that nothing is asked of the server once there are enough items."""
        folder = self._folder(op.namespace_prefix)
        size = PAGE if op.filter else min(op.offset + op.limit, PAGE)

        def passes(page: Page) -> bool:
            return fits(item_of(page)["value"], op.filter or {})

        unranked: Iterable[Page] = filter(passes, self._scan(folder, size))
        if op.query and op.query.strip():
            best = self._pages.search(op.query, size, folder=folder, nested=True)
            seen, lowest = set(), float("inf")
            # Fewer hits than were asked for are all that have something to search.
            rest = unranked if len(best) == size else ()
            for hit in chain(best, self._ranked(op.query, folder, (p.id for p in rest if p.id not in seen))):
                seen.add(hit.page.id)
                if passes(hit.page):
                    lowest = min(lowest, hit.score)  # Each search has its own scale, and scores must not rise.
                    yield SearchItem(**item_of(hit.page), score=lowest)
            unranked = (page for page in self._scan(folder, PAGE) if page.id not in seen and passes(page))
        for page in unranked:
            yield SearchItem(**item_of(page))

    def _scan(self, folder: str, first: int) -> Iterator[Page]:
        after = None
        while True:
            pages, after = self._client._runner.run(PAGES.page(first, after, folder=folder, nested=True))
            yield from pages
            if after is None:
                return
            first = PAGE

    def _ranked(self, query: str, folder: str, ids: Iterable[str]) -> Iterator[PageHit]:
        """These pages, best first, however many they are."""
        left = list(ids)
        while hits := self._best(query, folder, left):
            yield from hits
            taken = {hit.page.id for hit in hits}
            left = [each for each in left if each not in taken]

    def _best(self, query: str, folder: str, ids: list[str]) -> list[PageHit]:
        """Too many for one search are ranked in heats, whose winners are ranked again."""
        heats = [ids[start : start + _AMONG] for start in range(0, len(ids), _AMONG)]
        hits = [
            hit for heat in heats for hit in self._pages.search(query, PAGE, folder=folder, nested=True, among=heat)
        ]
        return hits if len(heats) <= 1 else self._best(query, folder, [hit.page.id for hit in hits])

    def _namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        conditions = op.match_conditions or ()
        prefix = next((each.path for each in conditions if each.match_type == "prefix"), ())
        # The prefix may itself be a namespace, so the list starts one label above it.
        certain = prefix[: prefix.index("*")] if "*" in prefix else prefix[:-1]
        found = (namespace_of(each.name) for each in self._pages.folders(under=self._folder(certain), limit=None))
        matching = {each[: op.max_depth] for each in found if all(_matches(each, one) for one in conditions)}
        return sorted(matching)[op.offset : op.offset + op.limit]


def _matches(namespace: tuple[str, ...], condition: MatchCondition) -> bool:
    size = len(condition.path)
    part = namespace[:size] if condition.match_type == "prefix" else namespace[len(namespace) - size :]
    return len(namespace) >= size and all(
        wanted in ("*", label) for wanted, label in zip(condition.path, part, strict=True)
    )


def _content(op: PutOp) -> str | None:
    if op.value is None:
        return None
    if op.ttl is not None:
        raise Invalid("Kith's store has no time to live.", field="ttl")
    if op.index is None:
        return content_of(op.key, op.value, None)
    members = op.value.items() if op.index else ()
    searched = [
        name for name, inner in members if any(get_text_at_path({name: inner}, path) for path in op.index or ())
    ]
    return content_of(op.key, op.value, searched)
