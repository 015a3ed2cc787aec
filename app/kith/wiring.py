"""Opens the store and the models, and builds the services on them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

from anyio import to_thread

from kith.models.embedder import Embedder, load_embedder
from kith.models.reranker import Reranker
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.health import Health
from kith.services.indexing import Indexer
from kith.services.keys import Keys
from kith.services.memorizing import Memorizing
from kith.services.organizations import Organizations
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
        yield _services(settings, database, writer, embedder, reranker), database


def _services(
    settings: Settings, database: Database, writer: Writer, embedder: Embedder, reranker: Reranker
) -> Services:
    limits = settings.limits
    indexer = Indexer(embedder)
    retriever = Retriever(database, embedder, reranker)
    keys = Keys(database, writer)
    entities = Entities(database, writer, limits)
    return Services(
        limits=limits,
        health=Health(database),
        keys=keys,
        organizations=Organizations(database, writer, keys),
        entities=entities,
        entries=Entries(database, entities),
        memorizing=Memorizing(database, writer, indexer, limits, timedelta(minutes=settings.intent_minutes)),
        statuses=Statuses(writer),
        search=Search(database, retriever, entities, limits),
    )
