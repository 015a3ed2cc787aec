"""Opens the store and the models, and builds the services on them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

from anyio import to_thread

from kith.models.embedder import load_embedder
from kith.models.reranker import Reranker
from kith.services.coordination import Coordination
from kith.services.core import Core
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.health import Health
from kith.services.identity import Identity
from kith.services.indexing import Indexer
from kith.services.keys import Keys
from kith.services.memorizing import Memorizing
from kith.services.organizations import Organizations
from kith.services.pages import Pages
from kith.services.registry import Services
from kith.services.retrieval import Retriever
from kith.services.search import Search
from kith.services.statuses import Statuses
from kith.settings import Settings
from kith.storage import served_database
from kith.store.database import Database
from kith.store.migrations import claim_model
from kith.store.writer import Writer


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[tuple[Services, Database]]:
    async with AsyncExitStack() as stack:
        # The model loads while Neo4j boots. Its thread is abandoned on Ctrl-C, as a download cannot be interrupted.
        loading = asyncio.ensure_future(
            to_thread.run_sync(load_embedder, settings.embedding_model, settings.device, abandon_on_cancel=True)
        )
        stack.callback(loading.cancel)
        database = await stack.enter_async_context(served_database(settings))
        embedder = await loading
        stack.callback(embedder.close)
        await claim_model(database, embedder.name, embedder.dimensions)

        reranker = Reranker(settings.reranker_model, settings.device)
        stack.callback(reranker.close)
        writer = Writer(database)
        stack.push_async_callback(writer.close)
        retriever = Retriever(database, embedder, reranker)
        core = Core(database, writer, embedder, Indexer(embedder), retriever, settings.limits)
        yield _services(settings, core), database


def _services(settings: Settings, core: Core) -> Services:
    keys = Keys(core.database, core.writer)
    entities = Entities(core)
    entries = Entries(core, entities)
    memorizing = Memorizing(core, timedelta(minutes=settings.intent_minutes))
    search = Search(core, entities)
    return Services(
        limits=core.limits,
        health=Health(core.database),
        keys=keys,
        organizations=Organizations(core.database, core.writer, keys),
        entities=entities,
        entries=entries,
        memorizing=memorizing,
        statuses=Statuses(core),
        search=search,
        identity=Identity(core, entities),
        coordination=Coordination(core, entities, entries, memorizing, search),
        pages=Pages(core),
    )
