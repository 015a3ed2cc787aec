"""Pages as four tools that answer in plain text, for MCP and the SDK's `Memory`.

A bad key or pattern is the model's to correct, so it gets a sentence. Any other refusal is raised.
"""

from itertools import groupby

from kith.core.caller import Caller
from kith.core.errors import Conflict, Invalid, LimitExceeded
from kith.pages.models import GrepInput, InFolder, PageAddress, PageText
from kith.pages.service.reading import PageReading
from kith.pages.service.searching import PageSearch
from kith.pages.service.writing import PageWriting

LISTED = 1000
SUGGESTED = 100
LONGEST_LINE = 1000


class Toolkit:
    def __init__(self, writing: PageWriting, reading: PageReading, search: PageSearch) -> None:
        self._writing = writing
        self._reading = reading
        self._search = search

    async def write_memory(self, caller: Caller, given: PageText) -> str:
        try:
            page = await self._writing.write(caller, given)
        except (Conflict, Invalid, LimitExceeded) as refusal:
            return _sentence(refusal, "key")
        return f"Memory saved: {page.key}" + f"\nSensitive numbers replaced: {page.redactions}." * bool(page.redactions)

    async def read_memory(self, caller: Caller, address: PageAddress) -> str:
        try:
            page = await self._reading.get(caller, address)
        except (Invalid, LimitExceeded):
            page = None
        if page is not None:
            return f"Memory: {page.key}\n\n{page.content}"
        sizes, total = await self._first(caller, address, SUGGESTED)
        rest = f", and {total - len(sizes)} more" if total > len(sizes) else ""
        return f"Memory not found: {address.key}\nAvailable memories: {', '.join(sizes) or 'none'}{rest}"

    async def list_memories(self, caller: Caller, where: InFolder) -> str:
        sizes, total = await self._first(caller, where, LISTED)
        if not sizes:
            return "No memories stored yet"
        rows = [f"{number}. {key} ({size} bytes)" for number, (key, size) in enumerate(sizes.items(), 1)]
        if total > len(sizes):
            rows.append(f"... and {total - len(sizes)} more. Search to find them.")
        return "\n".join([f"Stored Memories ({total}):", *rows])

    async def search_memory(self, caller: Caller, asked: GrepInput) -> str:
        try:
            matches, more = await self._search.first_lines(caller, asked, LONGEST_LINE)
        except (Invalid, LimitExceeded) as refusal:
            return _sentence(refusal, "pattern")
        if not matches and not more:
            return f"No matches found for pattern: {asked.pattern}"
        rows = [f"Search Results ({len(matches)} matches):"]
        for key, lines in groupby(matches, key=lambda match: match.key):
            rows.append(f"\n{key}:")
            rows += [f"  Line {m.line_number}: {m.line}{' [part of a longer line]' * m.clipped}" for m in lines]
        if more:
            rows.append("\n... and more. Narrow the pattern to see them.")
        return "\n".join(rows)

    async def _first(self, caller: Caller, where: InFolder, limit: int) -> tuple[dict[str, int], int]:
        """The sizes of the first pages, and how many pages there are."""
        sizes = await self._reading.sizes(caller, where, limit)
        return sizes, len(sizes) if len(sizes) < limit else await self._reading.count(caller, where)


def _sentence(refusal: Conflict | Invalid | LimitExceeded, field: str) -> str:
    if refusal.field != field:
        raise refusal
    return refusal.message
