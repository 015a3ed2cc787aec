"""Opens the store and the models, and builds the services on them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from datetime import timedelta
from functools import partial

from anyio import to_thread

from kith.application import Health, Services
from kith.auth.service.audit import Audit
from kith.auth.service.keys import Keys
from kith.auth.service.operator import OperatorService
from kith.auth.service.organizations import Organizations
from kith.auth.service.tokens import Tokens
from kith.coordination.service import Coordination
from kith.coordination.service.briefing import Briefings
from kith.core.background import in_background
from kith.core.errors import SetupError
from kith.db.database import Database
from kith.db.read_batcher import ReadBatcher
from kith.db.writer import Writer
from kith.entities.service import Identity
from kith.entities.service.entities import Entities
from kith.entries.service.memorizing import Memorizing
from kith.entries.service.reading import Entries
from kith.entries.service.search import Search
from kith.entries.service.statuses import Statuses
from kith.feed.service import Feed
from kith.ml.embedder import Embedder, load_embedder
from kith.ml.noticer import EndpointNoticer, LocalNoticer, Noticer
from kith.ml.reranker import Reranker
from kith.notebooks.service import Notebooks
from kith.pages.service import Pages
from kith.privacy.service.erasure import Privacy
from kith.runtime.storage import served_database
from kith.search.service.backend import SearchBackend
from kith.search.service.embedders import Embedders
from kith.search.service.indexing import Indexer
from kith.search.service.retrieval import Retriever
from kith.settings import Settings


@asynccontextmanager
async def open_services(
    settings: Settings, reach: Callable[[Settings], AbstractAsyncContextManager[Database]] = served_database
) -> AsyncIterator[tuple[Services, Database]]:
    async with AsyncExitStack() as stack:
        noticer = make_noticer(settings)
        stack.push_async_callback(noticer.close)

        async def load(model: str) -> Embedder:
            # The thread is abandoned on Ctrl-C, as a download cannot be interrupted.
            return await to_thread.run_sync(load_embedder, model, settings.device, abandon_on_cancel=True)

        loading = asyncio.create_task(load(settings.embedding_model))  # Meanwhile, Neo4j boots.
        stack.callback(loading.cancel)
        database = await stack.enter_async_context(reach(settings))
        embedders = Embedders(database, load)
        stack.callback(embedders.close)
        await embedders.start(await loading)
        await stack.enter_async_context(in_background(embedders.follow()))

        reranker = Reranker(settings.reranker_model, settings.device, settings.cache_dir)
        stack.callback(reranker.close)
        writer = Writer(database, lambda org: embedders.current.embedder.writes_waiting(org))
        stack.push_async_callback(writer.close)
        reads = ReadBatcher(database, lambda org: embedders.current.embedder.queries_waiting(org))
        retriever = Retriever(reads, embedders, reranker)
        backend = SearchBackend(
            database, writer, settings.limits, reads, embedders, Indexer(database, embedders), retriever
        )
        yield _services(settings, backend, noticer), database


def make_noticer(settings: Settings) -> Noticer:
    if settings.noticing_url is None:
        return LocalNoticer(settings.cache_dir)
    if settings.noticing_model is None:
        raise SetupError("KITH_NOTICING_URL is set, so KITH_NOTICING_MODEL must name one of that endpoint's models.")
    key = settings.noticing_api_key.get_secret_value()
    return EndpointNoticer(settings.noticing_url, settings.noticing_model, key, settings.noticing_timeout)


def _services(settings: Settings, backend: SearchBackend, noticer: Noticer) -> Services:
    keys = Keys(backend.database, backend.writer, Tokens(backend.database, settings.jwt) if settings.jwt else None)
    organizations = Organizations(backend.database, backend.writer, keys)
    entities = Entities(backend)
    entries = Entries(backend, entities)
    memorizing = Memorizing(backend, timedelta(minutes=settings.intent_minutes))
    search = Search(backend, entities)
    notebooks_with = partial(Notebooks, backend, bounds=settings.bounds, idle=timedelta(minutes=settings.idle_minutes))
    notebooks = notebooks_with(noticer)
    return Services(
        limits=backend.limits,
        health=Health(backend.database),
        keys=keys,
        organizations=organizations,
        operator_service=OperatorService(backend, organizations, keys, settings.operator_key),
        entities=entities,
        entries=entries,
        memorizing=memorizing,
        statuses=Statuses(backend),
        search=search,
        identity=Identity(backend, entities),
        coordination=Coordination(backend, entities, entries, memorizing),
        pages=Pages(backend),
        notebooks=notebooks,
        notebooks_with=notebooks_with,
        briefings=Briefings(backend, entities, search, notebooks),
        erasing=Privacy(backend),
        audit=Audit(backend),
        feed=Feed(backend, entries, entities, settings.feed),
    )
