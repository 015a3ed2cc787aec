"""Brings a store up to this version of Kith, and refuses one that it would harm."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial

from kith.domain.errors import SetupError, Unavailable
from kith.store.database import Runner
from kith.store.statements import CYPHER, Command, Statement, source

_RETRY_SECONDS = (1, 2, 4, 8, 15)

_APPLIED = Statement("store/migrations", str)
_MARK_APPLIED = Command("store/mark_migration")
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
            await change_schema(database, partial(_apply, database, name))
            await _MARK_APPLIED.run(database, name=name)


async def _apply(database: Runner, name: str) -> None:
    for statement in re.split(r";\s*$", source(f"migrations/{name}"), flags=re.MULTILINE):
        if statement.strip():
            await database.run(f"CYPHER 25 {statement}", {})


async def change_schema(database: Runner, step: Callable[[], Awaitable[object]]) -> None:
    """Run `step`, and wait for its indexes.

    Two processes that change the schema at once can deadlock. The one that loses lets the other get ahead.
    """
    for seconds in _RETRY_SECONDS:
        try:
            await step()
            break
        except Unavailable:
            await asyncio.sleep(seconds)
    else:
        await step()
    await _AWAIT_INDEXES.run(database)
