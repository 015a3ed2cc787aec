"""Reaches the store that the settings name: somebody's own Neo4j, or the embedded one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TypedDict

from kith.embedded import Address, EmbeddedNeo4j, attach
from kith.embedded.directory import DataDirectory, write_private
from kith.settings import Settings
from kith.store.database import Database, connect
from kith.store.migrations import migrate

_GATEWAY_FILE = "gateway-address"


class _Options(TypedDict):
    cache_dir: Path | None
    heap: str
    page_cache: str
    mirror: str | None


@asynccontextmanager
async def served_database(settings: Settings) -> AsyncIterator[Database]:
    """For a server, which holds its data directory until the block ends."""
    async with AsyncExitStack() as stack:
        address = None
        if settings.neo4j_uri is None:
            neo4j = EmbeddedNeo4j(settings.data_dir, **_options(settings))
            stack.push_async_callback(asyncio.to_thread, neo4j.stop)
            address = await asyncio.to_thread(neo4j.start)
        database = await stack.enter_async_context(_connect(settings, address))
        await migrate(database)
        yield database


@asynccontextmanager
async def borrowed_database(settings: Settings) -> AsyncIterator[Database]:
    """For a command, which works whether or not a server is running."""
    async with AsyncExitStack() as stack:
        address = None if settings.neo4j_uri else stack.enter_context(attach(settings.data_dir, **_options(settings)))
        database = await stack.enter_async_context(_connect(settings, address))
        await migrate(database)
        yield database


def publish_address(settings: Settings, address: str) -> None:
    """Tell commands where the server of this data directory answers."""
    if settings.neo4j_uri is None:
        write_private(DataDirectory(settings.data_dir).path / _GATEWAY_FILE, address)


def gateway_address(settings: Settings) -> str | None:
    """Where the server of this data directory answers, if one is running."""
    published = DataDirectory(settings.data_dir).path / _GATEWAY_FILE
    return published.read_text(encoding="utf-8") if served_neo4j(settings) and published.exists() else None


def served_neo4j(settings: Settings) -> Address | None:
    """The embedded Neo4j of this data directory, if a server is running it."""
    directory = DataDirectory(settings.data_dir)
    return directory.address() if settings.neo4j_uri is None and directory.is_served() else None


def _options(settings: Settings) -> _Options:
    return _Options(
        cache_dir=settings.cache_dir,
        heap=settings.neo4j_heap,
        page_cache=settings.neo4j_page_cache,
        mirror=settings.maven_mirror,
    )


def _connect(settings: Settings, embedded: Address | None) -> AbstractAsyncContextManager[Database]:
    if embedded:
        return connect(embedded.bolt_uri, embedded.user, embedded.password, "neo4j")
    password = settings.neo4j_password.get_secret_value()
    return connect(settings.neo4j_uri or "", settings.neo4j_user, password, settings.neo4j_database)
