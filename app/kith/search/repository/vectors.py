"""The generations of vectors in a store, each with a property of the passages and an index of its own."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from kith.core.errors import SetupError
from kith.db.database import Runner
from kith.db.migrations import change_schema
from kith.db.statements import Command, Statement
from kith.search.generations import Generation, Generations

T = TypeVar("T")

_NAMES = re.compile(r"(?<=\bp\.)embedding\b|(?<=\bINDEX )meaning\b")


def property_of(generation: int) -> str:
    return _named("embedding", generation)


def _named(name: str, generation: int) -> str:
    return f"{name}_{generation:d}" if generation else name


@lru_cache(maxsize=512)
def _renamed(text: str, generation: int) -> str:
    return _NAMES.sub(lambda name: _named(name[0], generation), text)


class VectorStatement(Statement[T]):
    """A statement whose `p.embedding` and `INDEX meaning` follow its `generation`, since no parameter can name them."""

    def _text(self, parameters: Mapping[str, Any], *, collected: bool) -> str:
        return _renamed(super()._text(parameters, collected=collected), parameters["generation"])


_GENERATIONS = Statement("search/vectors/generations", Generations)
_CLAIM = Command("search/vectors/claim")
_CREATE_INDEX = VectorStatement("search/vectors/create_index", object)
_STILL_LOADING = Command("search/vectors/still_loading")


async def generations(runner: Runner) -> Generations | None:
    """None for a store that no model has been tied to yet."""
    return await _GENERATIONS.first(runner)


async def claim_model(database: Runner, name: str, dimensions: int, version: int) -> Generations:
    """Tie a new store to this embedding model, or check that the store is tied to it or has just left it."""
    await _CLAIM.run(database, name=name, dimensions=dimensions, version=version)
    found = await _GENERATIONS.one(database)
    current = found.current
    if (current.model, current.dimensions) != (name, dimensions) and found.replaced_model != name:
        raise SetupError(
            f"This store's vectors were made by {current.model} ({current.dimensions} dimensions), and cannot be mixed "
            f"with those of {name} ({dimensions}). Set KITH_EMBEDDING_MODEL to the first, or run "
            f"`kith reembed --model {name}`."
        )
    await create_index(database, current)
    return found


async def create_index(database: Runner, generation: Generation) -> None:
    create = partial(_CREATE_INDEX.first, database, generation=generation.number, dimensions=generation.dimensions)
    await change_schema(database, create)


async def still_loading(database: Runner) -> None:
    """Ask a re-embedding to wait for this gateway a few seconds more."""
    await _STILL_LOADING.run(database)
