"""Searching a folder: by meaning, or line by line."""

import asyncio
import time
from collections.abc import Sequence
from itertools import islice

from anyio import CapacityLimiter, to_thread

from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Invalid, LimitExceeded
from kith.pages import models as rules
from kith.pages import repository
from kith.pages.grep import LinePattern
from kith.pages.models import GrepInput, Page, PageHit, PageMatch, SearchPagesInput
from kith.search.ranking import Hit
from kith.search.service.backend import SearchBackend, SearchService

LONGEST_LINE = 10_000
GREP_SECONDS = 20
"""The processor time that one pattern may take over a folder."""
_GREP_THREADS = 4


class PageSearch(SearchService):
    def __init__(self, backend: SearchBackend) -> None:
        super().__init__(backend)
        # Slow patterns wait for each other, and leave the threads that other requests need.
        self._threads = CapacityLimiter(_GREP_THREADS)

    async def by_meaning(self, caller: Caller, asked: SearchPagesInput) -> list[PageHit]:
        caller.require(Permission.READ)
        self._limits.check_page(asked.limit, "limit")
        if not asked.query.strip():
            raise Invalid("Say what to search for. To see pages without a question, list them.", field="query")
        if asked.among == []:
            return []
        scope = rules.scope(caller.org, asked)
        ranked = await self._retriever.rank(caller, [scope], asked.query, asked.limit)
        hits = [hit for hit in ranked.hits if hit.relevance >= asked.min_relevance][: asked.limit]
        found = await repository.by_ids(self._database, caller.org, [hit.owner for hit in hits])
        size = sum(page.bytes for page in found.values())
        return await compute(size, lambda: [_shown(hit, found[hit.owner]) for hit in hits if hit.owner in found])

    async def grep(self, caller: Caller, asked: GrepInput) -> list[PageMatch]:
        return (await self.first_lines(caller, asked, LONGEST_LINE, beyond=0))[0]

    async def first_lines(
        self, caller: Caller, asked: GrepInput, longest_line: int, beyond: int = 1
    ) -> tuple[list[PageMatch], bool]:
        """The first matching lines, by key and number, and whether looking `beyond` the limit found more."""
        caller.require(Permission.READ)
        self._limits.check_page(asked.limit, "limit")
        scan = await to_thread.run_sync(_Scan, asked.pattern, longest_line, asked.limit + beyond, limiter=self._threads)
        stream = repository.texts(self._database, caller.org, asked.folder)
        enough, texts = False, await anext(stream, None)
        while texts and not enough:
            # Neo4j reads the next pages while these are searched.
            reading = to_thread.run_sync(scan.read, texts, limiter=self._threads)
            enough, texts = await asyncio.gather(reading, anext(stream, None))
        return scan.found[: asked.limit], len(scan.found) > asked.limit


class _Scan:
    def __init__(self, pattern: str, longest_line: int, wanted: int) -> None:
        self.found: list[PageMatch] = []
        self._pattern = LinePattern(pattern, longest_line)
        self._wanted = wanted
        self._seconds_left = float(GREP_SECONDS)

    def read(self, texts: Sequence[tuple[str, str]]) -> bool:
        """Go through some pages, and say whether enough lines have been found."""
        deadline = time.thread_time() + self._seconds_left
        for key, content in texts:
            if time.thread_time() > deadline:
                message = "Invalid pattern: it takes too long on this folder. Use smaller repetition counts."
                raise LimitExceeded(message, bound="grep_seconds", limit=GREP_SECONDS, field="pattern")
            self.found += islice(self._pattern.matches(key, content), self._wanted - len(self.found))
            if len(self.found) == self._wanted:
                return True
        self._seconds_left = deadline - time.thread_time()
        return False


def _shown(hit: Hit, page: Page) -> PageHit:
    # The page may have been rewritten, shorter, since the indexes answered.
    return PageHit(hit.score, page, ["", *rules.texts(page.key, page.content)[: hit.ordinal + 1]][-1])
