"""The steps by which a store moves from one generation of vectors to the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from neo4j.vector import Vector as WireVector

from kith.domain import pages
from kith.domain.entry_indexing import Wording
from kith.domain.generations import Generation
from kith.domain.passages import Vector, pieces
from kith.store.database import Runner
from kith.store.statements import Command, Statement
from kith.store.vectors import VectorStatement, property_of
from kith.store.writer import Transaction


@dataclass(frozen=True, slots=True)
class Source:
    """The words of a memory of any kind. Passages keep only their terms, so their texts are cut from it again."""

    id: str
    labels: tuple[str, ...]
    content: str | None
    key: str | None
    title: str | None
    summary: str | None
    tags: tuple[str, ...]

    def texts(self) -> list[str]:
        if "Entry" in self.labels:
            return Wording(self.title or "", self.summary, self.content, self.tags).texts()
        return pages.texts(self.key or "", self.content or "") if "Page" in self.labels else pieces(self.content or "")


@dataclass(frozen=True, slots=True)
class Standing:
    id: str
    org: str
    passages: int
    lacking: int
    """How many of its passages have no vector of the generation."""


_ANNOUNCE = Command("reembedding/announce")
_ADVANCE = Statement("reembedding/advance", bool)
_ABANDON = Command("reembedding/abandon")
_COUNT = Statement("reembedding/count", int)
_STANDINGS = VectorStatement("reembedding/standings", Standing)
_SOURCES = Statement("reembedding/sources", Source)
_SAVE = Command("reembedding/save")
_DROP_INDEX = VectorStatement("reembedding/drop_index", object)
_STRIP = VectorStatement("reembedding/strip", object)
_FORGET_RETIRED = Command("reembedding/forget_retired")


async def announce(database: Runner, model: str, dimensions: int) -> None:
    """Begin a generation, unless one is being built."""
    await _ANNOUNCE.run(database, model=model, dimensions=dimensions)


async def abandon(database: Runner, coming: Generation) -> None:
    await _ABANDON.run(database, generation=coming.number)


async def require(database: Runner, coming: Generation) -> bool:
    """Refuse passages without its vector from now on. False if it has been abandoned."""
    return bool(await _ADVANCE.first(database, generation=coming.number, switching=None))


async def switch(database: Runner, coming: Generation) -> bool:
    """Make it the current one. False if it has been abandoned."""
    return bool(await _ADVANCE.first(database, generation=coming.number, switching=True))


async def passage_count(database: Runner) -> int:
    return await _COUNT.one(database)


async def standings(database: Runner, generation: int, after: str, most: int) -> list[Standing]:
    """The next memories of the whole store, in the order of their ids."""
    return await _STANDINGS.all(database, generation=generation, after=after, most=most)


async def sources(runner: Runner, org: str, ids: Collection[str]) -> list[Source]:
    return await _SOURCES.all(runner, org=org, ids=list(ids))


async def save(transaction: Transaction, generation: int, made: Sequence[tuple[str, Sequence[Vector]]]) -> None:
    """Give each memory's passages these vectors, in order."""
    rows = [[owner, [WireVector(vector) for vector in vectors]] for owner, vectors in made]
    await _SAVE.run(transaction, org=transaction.org, rows=rows, property=property_of(generation))


async def drop_index(database: Runner, generation: int) -> None:
    await _DROP_INDEX.first(database, generation=generation)


async def strip(transaction: Transaction, generation: int, owners: Collection[str]) -> None:
    await _STRIP.first(transaction, org=transaction.org, generation=generation, owners=list(owners))


async def forget_retired(database: Runner, generation: int) -> None:
    await _FORGET_RETIRED.run(database, generation=generation)
