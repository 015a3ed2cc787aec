"""Reaches the store that the settings name: somebody's own Neo4j, or the embedded one."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial

from kith.backup.service.upgrades import migrate
from kith.db.database import Database, connect
from kith.runtime.embedded import BoltAddress, EmbeddedNeo4j
from kith.runtime.embedded.directory import HOST, DataDirectory, write_private
from kith.runtime.embedded.disk import Disk
from kith.runtime.scrub.keeper import Keeper
from kith.runtime.scrub.scrub import Embed
from kith.settings import Settings

_GATEWAY_FILE = "gateway-address"


@asynccontextmanager
async def served_database(settings: Settings) -> AsyncIterator[Database]:
    """For a server, which holds its data directory until the block ends."""
    async with AsyncExitStack() as stack:
        address = None
        if settings.neo4j_uri is None:
            make = neo4j_maker(settings)
            neo4j = make(settings.data_dir)
            stack.push_async_callback(asyncio.to_thread, neo4j.stop)
            await asyncio.to_thread(neo4j.start)
            # A scrub knows only the store of this version, and a migration can make one due.
            async with _connect(settings, neo4j.directory.address()) as database:
                await migrate(database)
            keeper = Keeper(neo4j, make, settings.scrub_at, settings.scrub_start_nodes)
            stack.push_async_callback(asyncio.to_thread, keeper.stop)
            await asyncio.to_thread(keeper.start)
            address = neo4j.directory.address()
        database = await stack.enter_async_context(_connect(settings, address, following=True))
        if address is None:
            await migrate(database)
        yield database


def joined_database(settings: Settings) -> AbstractAsyncContextManager[Database]:
    """For a server's further workers. The first has started Neo4j and migrated the store."""
    address = None if settings.neo4j_uri else DataDirectory(settings.data_dir).address()
    return _connect(settings, address, following=True)


@asynccontextmanager
async def borrowed_database(settings: Settings) -> AsyncIterator[Database]:
    """For a command, which works whether or not a server is running."""
    async with AsyncExitStack() as stack:
        address = None
        if settings.neo4j_uri is None:
            address = stack.enter_context(neo4j_maker(settings)(settings.data_dir).borrowed())
        database = await stack.enter_async_context(_connect(settings, address))
        await migrate(database)
        yield database


def external_database(settings: Settings) -> AbstractAsyncContextManager[Database]:
    """The Neo4j at KITH_NEO4J_URI, as it is."""
    password = settings.neo4j_password.get_secret_value()
    return connect(settings.neo4j_uri or "", settings.neo4j_user, password, settings.neo4j_database)


def publish_address(settings: Settings, address: str) -> None:
    """Tell commands where the server of this data directory answers."""
    if settings.neo4j_uri is None:
        write_private(DataDirectory(settings.data_dir).path / _GATEWAY_FILE, json.dumps([os.getpid(), address]))


def gateway_address(settings: Settings) -> str | None:
    """Where the server of this data directory answers, if one is running."""
    directory = DataDirectory(settings.data_dir)
    try:
        pid, address = json.loads((directory.path / _GATEWAY_FILE).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return address if settings.neo4j_uri is None and directory.is_held_by(pid) else None


def served_neo4j(settings: Settings) -> BoltAddress | None:
    """The embedded Neo4j of this data directory, if a server is running it."""
    directory = DataDirectory(settings.data_dir)
    return directory.address() if settings.neo4j_uri is None and directory.is_served() else None


def neo4j_maker(settings: Settings) -> Embed:
    return partial(
        EmbeddedNeo4j,
        cache_dir=settings.cache_dir,
        heap=settings.neo4j_heap,
        page_cache=settings.neo4j_page_cache,
        mirror=settings.maven_mirror,
        java_options=settings.neo4j_java_options,
    )


def _connect(
    settings: Settings, embedded: BoltAddress | None, *, following: bool = False
) -> AbstractAsyncContextManager[Database]:
    """A server's connection is `following`: it finds a restarted Neo4j, and offers no other program the password."""
    if embedded is None:
        return external_database(settings)
    directory = DataDirectory(settings.data_dir)

    def locate() -> list[tuple[str, int]]:
        return [(HOST, directory.last_ports().bolt)] if directory.is_up() else []

    return connect(
        embedded.bolt_uri,
        embedded.user,
        embedded.password,
        "neo4j",
        locate=locate if following else None,
        check_room=Disk(directory.home).check,
    )
