"""Direct access to the store, for the commands of whoever runs Kith. They need no key and no running server."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from kith.auth.service.keys import Keys
from kith.auth.service.organizations import Organizations, local_caller
from kith.core.caller import Caller
from kith.core.errors import NotFound, SetupError
from kith.db.database import Database
from kith.db.writer import Writer
from kith.runtime.embedded.directory import DataDirectory
from kith.runtime.storage import borrowed_database
from kith.settings import load_settings

T = TypeVar("T")


class Local:
    """The services that need no model."""

    def __init__(self, database: Database) -> None:
        writer = Writer(database)
        self.database = database
        self.keys = Keys(database, writer)
        self.organizations = Organizations(database, writer, self.keys)

    async def callers(self, org: str | None) -> list[Caller]:
        """A caller who may do anything in the organization of this name, or one for each if none is named."""
        every = await self.organizations.every()
        named = [organization for organization in every if org is None or organization.name == org.strip()]
        if org is not None and not named:
            names = ", ".join(organization.name for organization in every) or "none yet"
            raise NotFound(f"There is no organization named `{org}`. This store has: {names}.")
        return [local_caller(organization) for organization in named]


def run(data_dir: Path | None, work: Callable[[Local], Awaitable[T]], *, existing: bool = False) -> T:
    """`existing` is for work that would succeed, meaninglessly, on the new store that a mistyped directory gets."""
    settings = load_settings(data_dir=data_dir)
    directory = DataDirectory(settings.data_dir)
    if existing and settings.neo4j_uri is None and not directory.has_store():
        raise SetupError(f"There is no store in {directory.path}. Check --data-dir or KITH_DATA_DIR.")

    async def opened() -> T:
        async with borrowed_database(settings) as database:
            return await work(Local(database))

    return asyncio.run(opened())
