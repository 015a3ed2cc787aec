"""Brings a store up to this version of Kith, and refuses one that it would harm."""

import asyncio
import logging
import random
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from kith.core.concurrency.background import in_background, repeat
from kith.core.concurrency.retry import retrying
from kith.core.errors import SetupError, Unavailable
from kith.core.ids import new_id
from kith.db.database import Runner
from kith.db.statements import CYPHER, Command, Statement, source

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 1, 2, 2, 4, 4, 8, 15, 30)
_TURN_SECONDS = 15
"""How long a process that died while migrating holds up the others."""

_APPLIED = Statement("db/migrations/migrations", str)
_MARK_APPLIED = Command("db/migrations/mark_migration")
_ASK_TURN = Command("db/migrations/ask_turn")
_TURNS = Statement("db/migrations/turns", str)
_RENEW_TURN = Command("db/migrations/renew_turn")
_END_TURN = Command("db/migrations/end_turn")
_AWAIT_INDEXES = Command("db/migrations/await_indexes")


async def applied(database: Runner) -> set[str]:
    return set(await _APPLIED.all(database))


async def migrate(database: Runner, then: Callable[[str], Awaitable[None]]) -> None:
    """Run the files of cypher/migrations that this store has not seen, in order, and after each `then` with its name.

    Neo4j cannot change its schema and its data in one transaction, so an interrupted file is run again from the top:
    each of its statements must be safe to repeat.
    """
    if await pending(database):
        async with _turn(database):
            for name in await pending(database):
                await change_schema(database, partial(_apply, database, name))
                await then(name)
                await _MARK_APPLIED.run(database, name=name)


async def pending(database: Runner) -> list[str]:
    """Raises if the store is newer than this code."""
    known = sorted(path.stem for path in (CYPHER / "migrations").glob("*.cypher"))
    done = await applied(database)
    if newer := done.difference(known):
        raise SetupError(f"This store was written by a newer Kith (it has migration {max(newer)}). Upgrade Kith.")
    return [name for name in known if name not in done]


@asynccontextmanager
async def _turn(database: Runner) -> AsyncIterator[None]:
    """One process migrates at a time: Neo4j can hang when one makes a constraint while another awaits the indexes.

    A new store has no constraint that could make a lock unique. So each leaves a mark, and goes on only if it is alone.
    """
    turn = new_id("turn")

    async def end() -> None:
        with suppress(Unavailable):
            await _END_TURN.run(database, id=turn)

    while True:
        await _ASK_TURN.run(database, id=turn, seconds=_TURN_SECONDS)
        if await _TURNS.all(database) == [turn]:
            break
        await end()
        await asyncio.sleep(random.uniform(0.2, 1))
    renew = partial(_RENEW_TURN.run, database, id=turn, seconds=_TURN_SECONDS)
    try:
        async with in_background(repeat(renew, _TURN_SECONDS / 5, log, "Renewing the turn to migrate failed")):
            yield
    finally:
        await end()


async def _apply(database: Runner, name: str) -> None:
    for statement in re.split(r";\s*$", source(f"migrations/{name}"), flags=re.MULTILINE):
        if statement.strip():
            await database.run(f"CYPHER 25 {statement}", {})


async def change_schema(database: Runner, step: Callable[[], Awaitable[object]]) -> None:
    """Run `step`, and wait for its indexes.

    Two processes that change the schema at once can deadlock. The one that loses lets the other get ahead.
    """
    await retrying(Unavailable, [seconds * random.uniform(0.5, 1.5) for seconds in _RETRY_SECONDS])(step)
    await await_indexes(database)


async def await_indexes(database: Runner) -> None:
    await _AWAIT_INDEXES.run(database)
