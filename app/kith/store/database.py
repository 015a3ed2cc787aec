"""The connection to Neo4j, and its failures in Kith's terms."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Protocol

import neo4j
from neo4j.exceptions import (
    AuthError,
    ClientError,
    ConfigurationError,
    ConnectionAcquisitionTimeoutError,
    DriverError,
    Neo4jError,
)

from kith.domain.errors import SetupError, Unavailable

log = logging.getLogger(__name__)


class Runner(Protocol):
    """Somewhere to run a statement: the database itself, or an open transaction."""

    async def run(self, cypher: str, parameters: Mapping[str, object]) -> list[Any]:
        """The first column of each row."""


class Vanished(Unavailable):
    """A statement reached something that another transaction had just deleted."""


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (DriverError, Neo4jError) as error:
        if isinstance(error, ClientError) and error.code == "Neo.ClientError.Statement.EntityNotFound":
            raise Vanished("What was being read was deleted meanwhile. Try again.") from error
        lost = isinstance(error, neo4j.exceptions.IncompleteCommit | ConnectionAcquisitionTimeoutError)
        if not (lost or error.is_retryable()):
            raise
        log.warning("Neo4j is not answering: %s", error)
        raise Unavailable("The database is not answering. Try again shortly.") from error


class Database:
    def __init__(self, driver: neo4j.AsyncDriver, name: str) -> None:
        self._driver = driver
        self._name = name

    async def run(self, cypher: str, parameters: Mapping[str, object]) -> list[Any]:
        # An auto-commit statement is one round trip; a managed transaction would be three.
        with _outages():
            async with self._session() as session:
                return await self._fetch(session, cypher, parameters)

    async def stream(self, cypher: str, parameters: Mapping[str, object]) -> AsyncGenerator[Any, None]:
        """Like `run`, for a read with more rows than memory should hold. Close it if you stop early."""
        with _outages():
            async with self._driver.session(database=self._name, fetch_size=2000) as session:
                async for record in await session.run(cypher, dict(parameters)):
                    yield record[0]

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Runner]:
        """Commits when the block ends, and rolls back if it raises. Writes go through `Writer` instead."""
        with _outages():
            async with self._session() as session, await session.begin_transaction() as transaction:
                yield _InTransaction(self, transaction)

    def _session(self) -> neo4j.AsyncSession:
        return self._driver.session(database=self._name, fetch_size=-1)

    async def _fetch(
        self, where: neo4j.AsyncSession | neo4j.AsyncTransaction, cypher: str, parameters: Mapping[str, object]
    ) -> list[Any]:
        result = await where.run(cypher, dict(parameters))
        return [record[0] async for record in result]


class _InTransaction:
    def __init__(self, database: Database, transaction: neo4j.AsyncTransaction) -> None:
        self._database = database
        self._transaction = transaction

    async def run(self, cypher: str, parameters: Mapping[str, object]) -> list[Any]:
        with _outages():
            return await self._database._fetch(self._transaction, cypher, parameters)


@asynccontextmanager
async def connect(uri: str, user: str, password: str, name: str) -> AsyncIterator[Database]:
    try:
        driver = neo4j.AsyncGraphDatabase.driver(
            uri,
            auth=(user, password),
            connection_timeout=5,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )
    except (ConfigurationError, ValueError) as error:
        raise SetupError(f"KITH_NEO4J_URI is not a Neo4j address such as neo4j://localhost:7687: {error}") from error
    async with driver:
        try:
            async with driver.session(database=name) as session:
                await (await session.run("CYPHER 25 RETURN 1")).consume()
        except AuthError as error:
            raise SetupError(f"Neo4j at {uri} refused KITH_NEO4J_USER and KITH_NEO4J_PASSWORD.") from error
        except ClientError as error:
            needed = f"Kith needs Neo4j 2026.08 or later, with a database named `{name}` (KITH_NEO4J_DATABASE)"
            raise SetupError(f"{needed}. The one at {uri} answered: {error.message}") from error
        except (DriverError, Neo4jError, ValueError) as error:
            raise SetupError(f"Cannot reach Neo4j at {uri}. Start it, or correct KITH_NEO4J_URI.") from error
        yield Database(driver, name)
