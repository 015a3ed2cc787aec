"""Every service, as the interfaces see them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from kith.domain.limits import Limits
from kith.models.noticer import Noticer
from kith.services.audit import Audit
from kith.services.briefing import Briefings
from kith.services.coordination import Coordination
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.erasure import Erasing
from kith.services.feed import Feed
from kith.services.health import Health
from kith.services.identity import Identity
from kith.services.keys import Keys
from kith.services.memorizing import Memorizing
from kith.services.notebooks import Notebooks
from kith.services.operating import Operating
from kith.services.organizations import Organizations
from kith.services.pages import Pages
from kith.services.search import Search
from kith.services.statuses import Statuses


@dataclass(frozen=True)
class Services:
    limits: Limits
    health: Health
    keys: Keys
    organizations: Organizations
    operating: Operating
    entities: Entities
    entries: Entries
    memorizing: Memorizing
    statuses: Statuses
    search: Search
    identity: Identity
    coordination: Coordination
    pages: Pages
    notebooks: Notebooks
    notebooks_with: Callable[[Noticer], Notebooks]
    """The same notebooks, with another noticer."""
    briefings: Briefings
    erasing: Erasing
    audit: Audit
    feed: Feed

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        """Do the work that no request waits for, until the block ends."""
        jobs = self.notebooks.jobs
        chores = (jobs.work(), jobs.fetch_model(), self.notebooks.retention.work(), self.feed.work())
        tasks = [asyncio.create_task(chore) for chore in (*chores, self.organizations.work())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
