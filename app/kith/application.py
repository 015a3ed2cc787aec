"""Every service, as the interfaces see them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from kith.auth.service.audit import Audit
from kith.auth.service.keys import Keys
from kith.auth.service.operator import OperatorService
from kith.auth.service.organizations import Organizations
from kith.coordination.service import Coordination
from kith.coordination.service.briefing import Briefings
from kith.core.background import in_background
from kith.core.limits import Limits
from kith.db import migrations
from kith.db.database import Database
from kith.entities.service import Identity
from kith.entities.service.entities import Entities
from kith.entries.service.memorizing import Memorizing
from kith.entries.service.reading import Entries
from kith.entries.service.search import Search
from kith.entries.service.statuses import Statuses
from kith.feed.service import Feed
from kith.ml.noticer import Noticer
from kith.notebooks.service import Notebooks
from kith.pages.service import Pages
from kith.privacy.service.erasure import Privacy


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check(self) -> None:
        """Raises `Unavailable` unless the store answers."""
        await migrations.applied(self._database)

    def check_room(self) -> None:
        """Raises `Unavailable` if the store's disk is too full for a write."""
        self._database.check_room(False)


@dataclass(frozen=True)
class Services:
    limits: Limits
    health: Health
    keys: Keys
    organizations: Organizations
    operator_service: OperatorService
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
    erasing: Privacy
    audit: Audit
    feed: Feed

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        """Do the work that no request waits for, until the block ends."""
        jobs = self.notebooks.jobs
        chores = (jobs.work(), jobs.fetch_model(), self.notebooks.retention.work(), self.feed.work())
        async with in_background(*chores, self.organizations.work()):
            yield
