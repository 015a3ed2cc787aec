"""The steps by which a store moves from one generation of vectors to the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from neo4j.vector import Vector as WireVector

from kith.core.changes import Action, Subject
from kith.core.vectors import Vector
from kith.db import graph_stream
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.search.generations import Generation
from kith.search.repository.passages import stemmed
from kith.search.repository.vectors import VectorStatement, property_of


@dataclass(frozen=True, slots=True)
class VectorStatus:
    id: str
    org: str
    passages: int
    lacking: int
    """How many of its passages have no vector of the generation."""


_ANNOUNCE = Command("search/reembedding/announce")
_ADVANCE = Statement("search/reembedding/advance", bool)
_ABANDON = Command("search/reembedding/abandon")
_COUNT = Statement("search/reembedding/count", int)
_STANDINGS = VectorStatement("search/reembedding/standings", VectorStatus)
_MEMORIES = Statement("search/reembedding/memories", tuple[str, int])
_SAVE = Command("search/reembedding/save")
_RESTEM = Statement("search/reembedding/restem", str)
_REWORD = Command("search/reembedding/reword")
_RESTEMMED = Command("search/reembedding/restemmed")
_DROP_INDEX = VectorStatement("search/reembedding/drop_index", object)
_STRIP = VectorStatement("search/reembedding/strip", object)
_FORGET_RETIRED = Command("search/reembedding/forget_retired")


async def announce(database: Runner, model: str, dimensions: int, version: int) -> None:
    """Begin a generation, unless one is being built."""
    await _ANNOUNCE.run(database, model=model, dimensions=dimensions, version=version)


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


async def standings(database: Runner, generation: int, after: str, most: int) -> list[VectorStatus]:
    """The next memories of the whole store, in the order of their ids."""
    return await _STANDINGS.all(database, generation=generation, after=after, most=most)


async def texts(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Sequence[str]]:
    """What search reads of these memories. Passages keep only their terms, so their texts are cut again."""
    rows = await _MEMORIES.all(runner, org=org, ids=list(ids))
    return {node.properties["id"]: node.texts() async for _, node in graph_stream.nodes_found(runner, org, rows)}


async def save(transaction: Transaction, generation: int, made: Sequence[tuple[str, Sequence[Vector]]]) -> None:
    """Give each memory's passages these vectors, in order."""
    rows = [[owner, [WireVector(vector) for vector in vectors]] for owner, vectors in made]
    await _SAVE.run(transaction, org=transaction.org, rows=rows, property=property_of(generation))


async def restem(transaction: Transaction) -> str | None:
    """Take up the organization's language, and return it if stored passages may be stemmed in another."""
    if language := await _RESTEM.first(transaction, org=transaction.org):
        transaction.record(Subject.ORGANIZATION, Action.UPDATED, [transaction.org])
    return language


async def reword(transaction: Transaction, owners: Collection[str]) -> None:
    found = await texts(transaction, transaction.org, owners)
    words = await stemmed((text for own in found.values() for text in own), transaction.language)
    rows = [[owner, [words[text] for text in own]] for owner, own in found.items()]
    await _REWORD.run(transaction, org=transaction.org, rows=rows)


async def restemmed(transaction: Transaction, language: str) -> None:
    await _RESTEMMED.run(transaction, org=transaction.org, language=language)


async def drop_index(database: Runner, generation: int) -> None:
    await _DROP_INDEX.first(database, generation=generation)


async def strip(transaction: Transaction, generation: int, owners: Collection[str]) -> None:
    await _STRIP.first(transaction, org=transaction.org, generation=generation, owners=list(owners))


async def forget_retired(database: Runner, generation: int) -> None:
    await _FORGET_RETIRED.run(database, generation=generation)
