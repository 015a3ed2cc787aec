"""The connection to Neo4j, and its failures in Kith's terms."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NoReturn, Protocol, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    ClientError,
    ConfigurationError,
    ConnectionAcquisitionTimeoutError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from kith.core.concurrency.background import in_background
from kith.core.errors import SetupError, Unavailable
from kith.db.cluster import Barrier
from kith.db.watchdog import SILENT, Watchdog, Watched

log = logging.getLogger(__name__)

T = TypeVar("T")

_PING = "CYPHER 25 RETURN 1"
_STREAMED_ROWS = 2000
_LOST = (ServiceUnavailable, SessionExpired)
"""On meeting one dead connection the driver drops the pool's idle ones too, so a single second try is enough."""
_USUAL_NAME = "neo4j"
_IDLE_SECONDS = 10
"""A firewall or a load balancer may drop an idle connection without a word, so one that has rested is checked first."""
_CHECK_SECONDS = 5
_CHECKS = 12
"""The driver has one timeout for that check and for the wait for a free connection, so the wait is made in parts."""
_ASK_SECONDS = 0.1
_PLACES = "elementId"
_OUTAGES = (
    "Neo.ClientError.Database.DatabaseNotFound",
    "Neo.ClientError.Transaction.InvalidBookmark",
    "Neo.ClientError.Transaction.LockClientStopped",
    "Neo.ClientError.Transaction.Terminated",
    "Neo.ClientError.Transaction.TransactionTimedOut",
    "Neo.DatabaseError.Transaction.",
)
"""How a Neo4j that is starting, stopping or broken answers, beyond what the driver calls retryable."""


class Runner(Protocol):
    """Somewhere to run a statement: the database itself, or an open transaction."""

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        """The first column of each row. A statement that only `reads` may go to any member of a cluster."""


class Vanished(Unavailable):
    """A statement reached something that another transaction had just deleted."""


class Interrupted(Unavailable):
    """Neo4j went away, as it does to restart. A `transaction` that ends in this was not committed."""


class TooHeavy(Unavailable):
    """A transaction was rolled back, because Neo4j had too little memory for it or might have had."""


class Database:
    def __init__(
        self,
        driver: neo4j.AsyncDriver,
        name: str,
        watchdog: Watchdog,
        check_room: Callable[[bool], None] | None = None,
    ) -> None:
        self._driver = driver
        self._name = name
        self.watchdog = watchdog
        self.check_room = check_room or (lambda _vital: None)
        """Raises unless the store's disk has room for a write, where that can be known."""
        self.hold_seconds = 0.0
        """For how much of an outage work is held, rather than refused."""
        self._away_since: float | None = None
        self._asking = asyncio.Lock()
        self._barrier: Barrier | None = None
        self._bookmarks = None
        if isinstance(driver, neo4j.AsyncNeo4jDriver):
            self._bookmarks = neo4j.AsyncGraphDatabase.bookmark_manager()
            self._barrier = Barrier(partial(self._run, _PING, {}, neo4j.WRITE_ACCESS, repeatable=True))

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        """Through a restart it is held, unless it names nodes by Neo4j's own ids, which a scrub gives to others."""
        if _PLACES not in cypher:
            await self.hold()
        try:
            return await self._send(cypher, parameters, reads=reads)
        except Interrupted:
            if not reads or _PLACES in cypher:
                raise
        await self.hold()
        return await self._send(cypher, parameters, reads=reads)

    async def check(self) -> None:
        """Raises `Unavailable` unless Neo4j answers now."""
        await self._send(_PING, {}, reads=True)

    async def hold(self) -> None:
        """Returns once Neo4j answers again, or has been away for `hold_seconds`."""
        if self._away_since is None:
            return
        async with self._asking:
            while self._away_since is not None and time.monotonic() < self._away_since + self.hold_seconds:
                try:
                    await self.check()
                except Interrupted:
                    await asyncio.sleep(_ASK_SECONDS)

    async def _send(self, cypher: Any, parameters: Mapping[str, object], *, reads: bool) -> list[Any]:
        try:
            async with Watched(self.watchdog):
                if reads and self._barrier:
                    await self._barrier.wait()
                mode = neo4j.READ_ACCESS if reads else neo4j.WRITE_ACCESS
                return await self._run(cypher, parameters, mode, repeatable=reads)
        except (DriverError, Neo4jError) as error:
            self._refuse(error)

    async def stream(self, cypher: str, parameters: Mapping[str, object]) -> AsyncGenerator[Any, None]:
        """Like `run`, for a read with more rows than memory should hold. Close it if you stop early."""
        try:
            async with self._driver.session(database=self._name, fetch_size=_STREAMED_ROWS) as session:
                async with Watched(self.watchdog):
                    result = await _connected(partial(session.run, cypher, dict(parameters)))
                while True:
                    async with Watched(self.watchdog):
                        records = await result.fetch(_STREAMED_ROWS)
                    if not records:
                        return
                    for record in records:
                        yield record[0]
        except (DriverError, Neo4jError) as error:
            self._refuse(error)

    @asynccontextmanager
    async def transaction(self, seconds: float | None = None) -> AsyncIterator[Runner]:
        """Commits when the block ends, and rolls back if it raises or lasts over `seconds`. Writes use `Writer`."""
        committing = False
        try:
            async with Watched(self.watchdog), self._session(neo4j.WRITE_ACCESS) as session:
                begin = partial(session.begin_transaction, timeout=seconds)
                try:
                    transaction = await _connected(begin)
                except _LOST:
                    transaction = await _connected(begin)
                async with transaction:
                    yield _InTransaction(self, transaction)
                    committing = True
        except (DriverError, Neo4jError) as error:
            self._refuse(error, in_doubt=committing)

    async def _run(self, cypher: str, parameters: Mapping[str, object], mode: str, *, repeatable: bool) -> list[Any]:
        # An auto-commit statement is one round trip; a managed transaction would be three.
        async with self._session(mode) as session:
            try:
                rows = await self._fetch(session, cypher, parameters)
            except _LOST:
                if not repeatable:
                    raise
                rows = await self._fetch(session, cypher, parameters)
        if self._away_since is not None:
            self._away_since = None
            log.warning("Neo4j is answering again.")
        return rows

    def _session(self, mode: str) -> neo4j.AsyncSession:
        options = {"bookmark_manager": self._bookmarks} if self._bookmarks else {}
        return self._driver.session(database=self._name, fetch_size=-1, default_access_mode=mode, **options)  # type: ignore[arg-type]

    async def _fetch(
        self, where: neo4j.AsyncSession | neo4j.AsyncTransaction, cypher: Any, parameters: Mapping[str, object]
    ) -> list[Any]:
        result = await _connected(partial(where.run, cypher, dict(parameters)))
        rows = [record[0] async for record in result]
        self.watchdog.heard = True  # A long transaction shows life long before it ends.
        return rows

    def _refuse(self, error: DriverError | Neo4jError, *, in_doubt: bool = False) -> NoReturn:
        code, message = (error.code, error.message) if isinstance(error, Neo4jError) else ("", "")
        if code == "Neo.ClientError.Statement.EntityNotFound":
            raise Vanished("What was being read was deleted meanwhile. Try again.") from error
        if code == "Neo.ClientError.General.WriteOnReadOnlyAccessDatabase":
            raise Unavailable("The database is read-only. Try again once it takes writes.") from error
        if ".Schema." in code and code.endswith("AlreadyExists"):  # IF NOT EXISTS looks before it locks.
            raise Unavailable(f"Another process is changing the schema too. {message}") from error
        if code == "Neo.ClientError.Schema.IndexNotFound":  # A slow search can outlast the model that it began with.
            raise Unavailable("An index is missing, as it is when `kith reembed` replaces one. Try again.") from error
        if code == "Neo.TransientError.Transaction.DeadlockDetected":
            raise Unavailable("This ran into another change to the store. Try again.") from error
        if code.endswith(("OutOfMemoryError", "TransactionMemoryLimit")):
            log.warning("Neo4j is short of memory: %s", code)
            raise TooHeavy("The database is short of memory. Try again, in smaller parts if need be.") from error
        lost = isinstance(error, ServiceUnavailable | ConnectionAcquisitionTimeoutError)
        if not (lost or error.is_retryable() or code.startswith(_OUTAGES) or "needs to be restarted" in message):
            raise error
        if self._bookmarks and "Bookmark" in code:  # A store that was restored from a backup never reaches them.
            self._bookmarks = neo4j.AsyncGraphDatabase.bookmark_manager()
        if self._away_since is None:
            self._away_since = time.monotonic()
            log.warning("Neo4j is not answering: %s", error)
        self.check_room(True)
        if "No space left on device" in message or "OutOfDiskSpace" in code:
            raise Unavailable("The database's disk is full. Try again once there is room.") from error
        gone = isinstance(error, _LOST) or code.endswith("DatabaseUnavailable")
        raise (Interrupted if gone and not in_doubt else Unavailable)(SILENT) from error


async def _connected(send: Callable[[], Awaitable[T]]) -> T:
    """Nothing has been sent while no connection could be had."""
    for _ in range(_CHECKS - 1):
        with suppress(ConnectionAcquisitionTimeoutError):
            return await send()
    return await send()


class _InTransaction:
    def __init__(self, database: Database, transaction: neo4j.AsyncTransaction) -> None:
        self._database = database
        self._transaction = transaction

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        try:
            return await self._database._fetch(self._transaction, cypher, parameters)
        except (DriverError, Neo4jError) as error:
            self._database._refuse(error)


class Conditional:
    """Commits a statement that cannot take effect twice, and returns no row unless it took effect."""

    def __init__(self, database: Database, seconds: float) -> None:
        self._database = database
        self._seconds = seconds

    async def run(self, cypher: str, parameters: Mapping[str, object], *, reads: bool = False) -> list[Any]:
        send = partial(self._database._send, neo4j.Query(cypher, timeout=self._seconds), parameters, reads=False)
        await self._database.hold()
        with suppress(Interrupted):
            return await send()
        with suppress(Unavailable):
            await self._database.hold()
            if rows := await send():
                return rows
        raise Unavailable(SILENT)  # The first may have taken effect, so the caller must not try again.


@asynccontextmanager
async def connect(
    uri: str,
    user: str,
    password: str,
    name: str | None,
    *,
    silence_seconds: float = 120,
    locate: Callable[[], list[tuple[str, int]]] | None = None,
    check_room: Callable[[bool], None] | None = None,
) -> AsyncIterator[Database]:
    """`locate` is asked where the server is at each new connection, in place of the address in `uri`."""
    located: dict[str, Any] = {"resolver": lambda _: locate()} if locate else {}
    open_driver = partial(
        neo4j.AsyncGraphDatabase.driver,
        uri,
        auth=(user, password),
        connection_timeout=5,
        # The watchdog notices a hang, and this would cost a task for each statement.
        connection_write_timeout=None,  # type: ignore[arg-type]
        telemetry_disabled=True,
        notifications_min_severity="OFF",
        **located,
    )
    try:
        idle = None if locate else _IDLE_SECONDS  # Nothing stands between a server and its embedded Neo4j.
        driver = open_driver(liveness_check_timeout=idle, connection_acquisition_timeout=_CHECK_SECONDS)
        # The watchdog has a pool to itself, since waiting for a connection says nothing about Neo4j. Nor does a
        # check that times out, so its connections are replaced instead.
        spare = open_driver(max_connection_lifetime=_IDLE_SECONDS)
    except (ConfigurationError, ValueError) as error:
        raise SetupError(f"KITH_NEO4J_URI is not a Neo4j address such as neo4j://localhost:7687: {error}") from error
    async with driver, spare:
        name = await _check(spare, uri, name)
        watchdog = Watchdog(partial(_answers, spare, name), silence_seconds)
        async with in_background(watchdog.work()):
            yield Database(driver, name, watchdog, check_room)


async def _ping(driver: neo4j.AsyncDriver, name: str | None) -> str:
    """The name of the database that answered. Without one, the user's home database does."""
    async with driver.session(database=name) as session:
        return (await (await session.run(_PING)).consume()).database or ""


async def _answers(driver: neo4j.AsyncDriver, name: str) -> bool:
    """A refusal is an answer too."""
    try:
        with suppress(Neo4jError):
            await _ping(driver, name)
    except (DriverError, OSError, ValueError):
        return False
    return True


async def _check(driver: neo4j.AsyncDriver, uri: str, name: str | None) -> str:
    try:
        try:
            return await _ping(driver, name or _USUAL_NAME)
        except ClientError as error:
            if name or error.code != "Neo.ClientError.Database.DatabaseNotFound":
                raise
            return await _ping(driver, None)
    except AuthError as error:
        raise SetupError(f"Neo4j at {uri} refused KITH_NEO4J_USER and KITH_NEO4J_PASSWORD.") from error
    except ClientError as error:
        needed = f"Kith needs Neo4j 2026.08 or later, with the database `{name or _USUAL_NAME}` (KITH_NEO4J_DATABASE)"
        raise SetupError(f"{needed}. The one at {uri} answered: {error.message}") from error
    except (DriverError, Neo4jError, ValueError) as error:
        raise SetupError(f"Cannot reach Neo4j at {uri}. Start it, or correct KITH_NEO4J_URI.") from error
