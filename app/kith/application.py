"""Every service, as the interfaces see them."""

import logging
from contextlib import AbstractAsyncContextManager
from datetime import timedelta
from functools import partial

from kith.auth.service.audit import Audit
from kith.auth.service.keys import Keys
from kith.auth.service.operator import OperatorService
from kith.auth.service.organizations import Organizations
from kith.auth.service.tokens import Tokens
from kith.coordination.service import Coordination
from kith.core.concurrency.background import in_background, repeat
from kith.entities.service import Identity
from kith.entities.service.entities import Entities
from kith.entries.service.memorizing import Memorizing
from kith.entries.service.reading import Entries
from kith.entries.service.relinking import Relinking
from kith.entries.service.statuses import Statuses
from kith.feed.service import Feed
from kith.memory.service.briefing import Briefings
from kith.memory.service.facts import Facts
from kith.memory.service.replacements import Replacements
from kith.memory.service.search import Search
from kith.ml.noticer import EndpointNoticer, Noticer
from kith.notebooks.service import Notebooks
from kith.pages.service import Pages
from kith.privacy.service.erasure import Privacy
from kith.relations.service.from_text import Extractor
from kith.relations.service.mentions import Mentions
from kith.relations.service.reading import Relations
from kith.relations.service.stating import Stating
from kith.search.service.backend import SearchBackend
from kith.settings import Settings

log = logging.getLogger(__name__)


class Services:
    def __init__(self, settings: Settings, backend: SearchBackend, noticer: Noticer) -> None:
        self._database = database = backend.database
        self.limits = backend.limits
        self.keys = Keys(database, backend.writer, Tokens(database, settings.jwt) if settings.jwt else None)
        self.organizations = Organizations(database, backend.writer, self.keys)
        self.operator_service = OperatorService(backend, self.organizations, self.keys, settings.operator_key)
        self.entities = Entities(backend)
        self.entries = Entries(backend, self.entities)
        self.memorizing = Memorizing(backend, timedelta(minutes=settings.intent_minutes))
        self.relinking = Relinking(backend)
        self.statuses = Statuses(backend)
        self.search = Search(backend, self.entities)
        self.facts = Facts(backend)
        endpoint = noticer if isinstance(noticer, EndpointNoticer) and settings.noticing_relations else None
        self.replacements = Replacements(backend, Extractor(database, endpoint))
        self.identity = Identity(backend, self.entities)
        self.coordination = Coordination(backend, self.entities, self.entries, self.memorizing)
        self.relations = Relations(backend)
        self.relating = Stating(backend)
        self.mentions = Mentions(backend)
        self.pages = Pages(backend)
        idle = timedelta(minutes=settings.idle_minutes)
        self.notebooks_with = partial(Notebooks, backend, bounds=settings.bounds, idle=idle)
        """The same notebooks, with another noticer."""
        self.notebooks = self.notebooks_with(noticer)
        self.briefings = Briefings(backend, self.search, settings.bounds)
        self.erasing = Privacy(backend)
        self.audit = Audit(backend)
        self.feed = Feed(backend, self.entries, self.entities, settings.feed)

    async def check_store(self) -> None:
        """Raises `Unavailable` unless the store answers."""
        await self._database.check()

    def check_room(self) -> None:
        """Raises `Unavailable` if the store's disk is too full for a write."""
        self._database.check_room(False)

    def working(self) -> AbstractAsyncContextManager[object]:
        """Do the work that no request waits for, until the block ends."""
        return in_background(
            self.notebooks.jobs.work(),
            self.notebooks.jobs.fetch_model(),
            repeat(self.replacements.work, 1, log, "Looking for statements to link failed"),
            repeat(self.notebooks.analyst.sort_due, 1, log, "Sorting notes into answers failed"),
            repeat(self.notebooks.retention.sweep, 2, log, "Deleting what has expired failed"),
            repeat(self.feed.prune, 60, log, "Pruning the change feed failed"),
            repeat(self.organizations.sweep, 60, log, "Could not delete what an interrupted import or deletion left"),
        )
