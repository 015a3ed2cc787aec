"""Loads the statements in cypher/ and gives their rows a type.

A statement's text never holds a caller's words, only parameters. Marks let statements share and shed lines:

- `<<folder/_name>>` stands for that file, so that a filter or a projection is written once.
  `<<folder/_name of note>>` also puts `note` wherever the file says `it`. `<<*/kinds/_name>>` stands for that file
  of every feature that has one, and `<<outgoing links>>` or `<<incoming links>>` for the types that features register.
- A line that ends in `// if $name` is left out when that parameter is null, and one that ends in `// unless $name`
  when it is not. It may have several. Neo4j then plans each combination of filters with the best index for it.
"""

import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from dataclasses import fields
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from kith.core import registry
from kith.core.concurrency.retry import retrying
from kith.db.database import Database, Runner, Vanished
from kith.monitoring.metrics import STATEMENTS
from kith.monitoring.requests import timed

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a checkout keeps it at the repository's root.
CYPHER = next(path for path in (_PACKAGE / "cypher", _PACKAGE.parent.parent / "cypher") if path.is_dir())

# A row that does not fit is logged, and its words must not be.
_QUIET = ConfigDict(hide_input_in_errors=True)

_HALF_READ = (ValidationError, Vanished)
_REREAD_SECONDS = (0.01, 0.05, 0.25, 1.0)
"""A read that meets a node in mid-deletion gets half a row. Dropping it would end a page early, so it reads again."""

_PARAMETER = re.compile(r"\$(\w+)")
_INCLUDE = re.compile(r"<<([\w/*]+)(?: of (\w+))?>>")
_LINKS = re.compile(r"<<(outgoing|incoming) links>>")
_WRITES = re.compile(r"\b(?:CREATE|INSERT|MERGE|SET|REMOVE|DELETE|DROP|SHOW|CALL db(?!\.index\.fulltext\.query))\b")
"""What must run on a cluster's leader, and only once. Neo4j refuses a write that this fails to recognise."""
_CONDITION = re.compile(r"// (if|unless) \$(\w+)(?= //|$)", re.MULTILINE)


@cache
def source(name: str) -> str:
    """A file's text, with what it includes and without its comment lines."""
    lines = (CYPHER / f"{name}.cypher").read_text(encoding="utf-8").splitlines()
    text = "\n".join(line for line in lines if not line.lstrip().startswith("//"))
    return _LINKS.sub(
        lambda mark: "|".join(registry.link_types(incoming=mark[1] == "incoming")), _INCLUDE.sub(_included, text)
    )


def _included(mark: re.Match[str]) -> str:
    names = [path.relative_to(CYPHER).with_suffix("").as_posix() for path in sorted(CYPHER.glob(f"{mark[1]}.cypher"))]
    text = re.sub(r"\bit\b", mark[2] or "it", "\n".join(map(source, names or [mark[1]])))
    # One plain line stays on the line that includes it, and so under that line's condition.
    return f"\n{text}\n" if "\n" in text or "//" in text else text


@lru_cache(maxsize=2048)
def _variant(name: str, given: frozenset[str], collected: bool) -> str:
    kept = [
        _CONDITION.sub("", line)
        for line in source(name).splitlines()
        if all((parameter in given) == (word == "if") for word, parameter in _CONDITION.findall(line))
    ]
    text = "\n".join(line.strip() for line in kept if line.strip())
    return f"CYPHER 25 RETURN COLLECT {{\n{text}\n}}" if collected else f"CYPHER 25\n{text}"


class Statement(Generic[T]):
    """One file's statement, whose only column holds a `T`."""

    def __init__(self, name: str, row: type[T]) -> None:
        self.name = name
        self._row = row

    @cached_property
    def _conditions(self) -> set[str]:
        return {parameter for _, parameter in _CONDITION.findall(source(self.name))}

    @cached_property
    def _only_reads(self) -> bool:
        return not _WRITES.search(source(self.name))

    @cached_property
    def _rows(self) -> TypeAdapter[list[T]]:
        return TypeAdapter(list[self._row], config=_QUIET)  # type: ignore[name-defined]

    async def all(self, runner: Runner, /, **parameters: object) -> list[T]:
        # The driver's cost is mostly for each row, so a statement that only reads sends its rows as one list.
        return await self._fetch(runner, parameters, collected=self._only_reads)

    async def first(self, runner: Runner, /, **parameters: object) -> T | None:
        return next(iter(await self._few(runner, parameters)), None)

    async def one(self, runner: Runner, /, **parameters: object) -> T:
        [row] = await self._few(runner, parameters)
        return row

    def stream(self, database: Database, /, **parameters: object) -> AsyncGenerator[T, None]:
        """The rows as they arrive, unchecked."""
        return database.stream(self._text(parameters, collected=False), parameters)

    async def _few(self, runner: Runner, parameters: Mapping[str, object]) -> list[T]:
        return await self._fetch(runner, parameters, collected=False)

    async def _fetch(self, runner: Runner, parameters: Mapping[str, object], *, collected: bool) -> list[T]:
        async def attempt() -> list[T]:
            with timed(STATEMENTS, self.name):
                rows = await runner.run(text, parameters, reads=self._only_reads)
            return self._rows.validate_python(rows[0] if collected else rows)

        text, half_read = self._text(parameters, collected=collected), _HALF_READ if self._only_reads else ()
        with suppress(*half_read):  # Nearly every first try succeeds, and is spared the cost of setting up retries.
            return await attempt()
        return await retrying(half_read, _REREAD_SECONDS)(attempt)

    def _text(self, parameters: Mapping[str, object], *, collected: bool) -> str:
        given = frozenset(name for name in self._conditions if parameters.get(name) is not None)
        return _variant(self.name, given, collected)


class Command(Statement[object]):
    """A statement that returns nothing."""

    def __init__(self, name: str) -> None:
        super().__init__(name, object)

    async def run(self, runner: Runner, /, **parameters: object) -> None:
        await self._few(runner, parameters)

    def subquery(self, parameters: Mapping[str, object], prefix: str) -> str:
        """Its text as a part of another statement, with a prefix to the names of its parameters."""
        return _subquery(self._text(parameters, collected=False), prefix)


@lru_cache(maxsize=256)
def _subquery(text: str, prefix: str) -> str:
    return "CALL () {" + _PARAMETER.sub(rf"${prefix}\1", text.removeprefix("CYPHER 25")) + "\n}"


def properties(thing: "DataclassInstance") -> dict[str, object]:
    """A flat dataclass as a node's properties."""
    return {field.name: getattr(thing, field.name) for field in fields(thing)}
