"""Brings a store up to this version of Kith, and refuses one that it would harm."""

import re
from dataclasses import dataclass

from kith.domain.errors import SetupError
from kith.store.database import Runner
from kith.store.statements import CYPHER, Command, Statement, source


@dataclass(frozen=True)
class StoredModel:
    name: str
    dimensions: int


_APPLIED = Statement("store/migrations", str)
_MARK_APPLIED = Command("store/mark_migration")
_CLAIM_MODEL = Statement("store/claim_model", StoredModel)
_CREATE_VECTOR_INDEX = Command("store/create_vector_index")
_AWAIT_INDEXES = Command("store/await_indexes")


async def applied(database: Runner) -> set[str]:
    return set(await _APPLIED.all(database))


async def migrate(database: Runner) -> None:
    """Run the files of cypher/migrations that this store has not seen, in order.

    Neo4j cannot change its schema and its data in one transaction, so an interrupted file is run again from the top:
    each of its statements must be safe to repeat.
    """
    known = sorted(path.stem for path in (CYPHER / "migrations").glob("*.cypher"))
    done = await applied(database)
    if newer := done.difference(known):
        raise SetupError(f"This store was written by a newer Kith (it has migration {max(newer)}). Upgrade Kith.")
    for name in known:
        if name not in done:
            for statement in re.split(r";\s*$", source(f"migrations/{name}"), flags=re.MULTILINE):
                if statement.strip():
                    await database.run(f"CYPHER 25 {statement}", {})
            await _AWAIT_INDEXES.run(database)
            await _MARK_APPLIED.run(database, name=name)


async def claim_model(database: Runner, name: str, dimensions: int) -> None:
    """Tie a new store to this embedding model, or check that the store is already tied to it."""
    stored = await _CLAIM_MODEL.one(database, name=name, dimensions=dimensions)
    if stored != StoredModel(name, dimensions):
        raise SetupError(
            f"This store's vectors were made by {stored.name} ({stored.dimensions} dimensions), and cannot be mixed "
            f"with those of {name} ({dimensions}). Set KITH_EMBEDDING_MODEL back, or run `kith reembed` to change it."
        )
    await _CREATE_VECTOR_INDEX.run(database, dimensions=dimensions)
    await _AWAIT_INDEXES.run(database)
