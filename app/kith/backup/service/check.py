"""Verifying the graph's invariants, for whoever runs Kith."""

from collections.abc import AsyncIterator, Callable

from kith.auth.repository import organizations
from kith.backup.invariants import Breach
from kith.backup.repository import checks
from kith.db.database import Database


async def check(
    database: Database, org: str | None = None, progress: Callable[[int], None] = lambda _: None
) -> AsyncIterator[Breach]:
    """Every breach in one organization, or in the whole store. `progress` is told of each batch of nodes."""
    for each in [org] if org else [organization.id for organization in await organizations.every(database)]:
        async for breach in checks.organization(database, each, progress):
            yield breach
    async for breach in checks.strays(database, org):
        yield breach
