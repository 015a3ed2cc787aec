"""Opens the store and the models, and builds the services on them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from datetime import timedelta
from functools import partial

from anyio import to_thread

from kith.domain.errors import SetupError
from kith.models.embedder import Embedder, load_embedder
from kith.models.noticer import EndpointNoticer, LocalNoticer, Noticer
from kith.models.reranker import Reranker
from kith.services.audit import Audit
from kith.services.briefing import Briefings
from kith.services.coordination import Coordination
from kith.services.core import Core
from kith.services.embedders import Embedders
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.erasure import Erasing
from kith.services.feed import Feed
from kith.services.health import Health
from kith.services.identity import Identity
from kith.services.indexing import Indexer
from kith.services.keys import Keys
from kith.services.memorizing import Memorizing
from kith.services.notebooks import Notebooks
from kith.services.operating import Operating
from kith.services.organizations import Organizations
from kith.services.pages import Pages
from kith.services.registry import Services
from kith.services.retrieval import Retriever
from kith.services.search import Search
from kith.services.statuses import Statuses
from kith.services.tokens import Tokens
from kith.settings import Settings
from kith.storage import served_database
from kith.store.database import Database
from kith.store.sharing import Sharing
from kith.store.writer import Writer


@asynccontextmanager
async def open_services(
    settings: Settings, reach: Callable[[Settings], AbstractAsyncContextManager[Database]] = served_database
) -> AsyncIterator[tuple[Services, Database]]:
    async with AsyncExitStack() as stack:
        noticer = _noticer(settings)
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
        stack.callback(asyncio.create_task(embedders.follow()).cancel)

        reranker = Reranker(settings.reranker_model, settings.device, settings.cache_dir)
        stack.callback(reranker.close)
        writer = Writer(database, lambda org: embedders.current.embedder.writes_waiting(org))
        stack.push_async_callback(writer.close)
        reads = Sharing(database, lambda org: embedders.current.embedder.queries_waiting(org))
        retriever = Retriever(reads, embedders, reranker)
        core = Core(database, reads, writer, embedders, Indexer(database, embedders), retriever, settings.limits)
        yield _services(settings, core, noticer), database


def _noticer(settings: Settings) -> Noticer:
    if settings.noticing_url is None:
        return LocalNoticer(settings.cache_dir)
    if settings.noticing_model is None:
        raise SetupError("KITH_NOTICING_URL is set, so KITH_NOTICING_MODEL must name one of that endpoint's models.")
    key = settings.noticing_api_key.get_secret_value()
    return EndpointNoticer(settings.noticing_url, settings.noticing_model, key, settings.noticing_timeout)


def _services(settings: Settings, core: Core, noticer: Noticer) -> Services:
    keys = Keys(core.database, core.writer, Tokens(core.database, settings.jwt) if settings.jwt else None)
    organizations = Organizations(core.database, core.writer, keys)
    entities = Entities(core)
    entries = Entries(core, entities)
    memorizing = Memorizing(core, timedelta(minutes=settings.intent_minutes))
    search = Search(core, entities)
    notebooks_with = partial(Notebooks, core, bounds=settings.bounds, idle=timedelta(minutes=settings.idle_minutes))
    notebooks = notebooks_with(noticer)
    return Services(
        limits=core.limits,
        health=Health(core.database),
        keys=keys,
        organizations=organizations,
        operating=Operating(core, organizations, keys, settings.operator_key),
        entities=entities,
        entries=entries,
        memorizing=memorizing,
        statuses=Statuses(core),
        search=search,
        identity=Identity(core, entities),
        coordination=Coordination(core, entities, entries, memorizing),
        pages=Pages(core),
        notebooks=notebooks,
        notebooks_with=notebooks_with,
        briefings=Briefings(core, entities, search, notebooks),
        erasing=Erasing(core),
        audit=Audit(core),
        feed=Feed(core, entries, entities, settings.feed),
    )
