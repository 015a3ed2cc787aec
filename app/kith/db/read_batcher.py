"""Lets an organization's concurrent reads share statements, as its writes share commits.

Sending a statement costs the driver and Neo4j about as much as a search of an index does. So while one is under way,
those with the same text wait, and then go as one.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from kith.db.batching import Batches
from kith.db.database import Runner

_MOST = 32
_PARAMETER = re.compile(r"(LIMIT )?\$(\w+)")
_IMPORTS = re.compile(r"CALL \((?=(\)?))")

_Key: TypeAlias = tuple[str, tuple[tuple[str, object], ...]]


@lru_cache(maxsize=2048)
def _shared(cypher: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The statement for a list of calls, the parameters that each has its own of, and those that all must agree on."""
    body = cypher.removeprefix("CYPHER 25")
    # Only a constant can follow LIMIT.
    common = {"org", *(name for limit, name in _PARAMETER.findall(body) if limit)}
    own = {name for _, name in _PARAMETER.findall(body)} - common
    body = _PARAMETER.sub(lambda found: f"asked.{found[2]}" if found[2] in own else found[0], body)
    body = _IMPORTS.sub(lambda found: "CALL (asked" if found[1] else "CALL (asked, ", body)
    return f"CYPHER 25 RETURN [asked IN $calls | COLLECT {{{body}\n}}]", tuple(own), tuple(common)


class ReadBatcher:
    """A runner for statements that only read, and that have `$org`."""

    def __init__(self, database: Runner, more_coming: Callable[[str], bool]) -> None:
        self._database = database
        self._batches = Batches(self._send, _MOST, more_coming=lambda key: more_coming(str(dict(key[1])["org"])))

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = True) -> list[Any]:
        text, own, common = _shared(cypher)
        agreed = tuple((name, parameters[name]) for name in common)
        return await self._batches.add((text, agreed), {name: parameters[name] for name in own})

    async def _send(self, key: _Key, calls: list[dict[str, object]]) -> list[list[Any]]:
        text, agreed = key
        answers: list[list[Any]] = (await self._database.run(text, dict(agreed, calls=calls), reads=True))[0]
        return answers
