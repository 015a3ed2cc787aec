"""Opens the store and the models, and builds the services on them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from anyio import to_thread

from kith.application import Services
from kith.core.concurrency.background import in_background
from kith.core.errors import SetupError
from kith.db.database import Database
from kith.db.read_batcher import ReadBatcher
from kith.db.writer import Writer
from kith.ml.embedder import Embedder, load_embedder
from kith.ml.loading import require_models
from kith.ml.noticer import EndpointNoticer, LocalNoticer, Noticer
from kith.ml.reranker import Reranker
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
        if settings.needs_models:
            require_models()
        noticer = make_noticer(settings)
        stack.push_async_callback(noticer.close)

        async def load(model: str, version: int | None = None) -> Embedder:
            # The thread is abandoned on Ctrl-C, as a download cannot be interrupted.
            return await to_thread.run_sync(load_embedder, model, settings.device, version, abandon_on_cancel=True)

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
        yield Services(settings, backend, noticer), database


def make_noticer(settings: Settings) -> Noticer:
    if settings.noticing_url is None:
        return LocalNoticer(settings.cache_dir)
    if settings.noticing_model is None:
        raise SetupError("KITH_NOTICING_URL is set, so KITH_NOTICING_MODEL must name one of that endpoint's models.")
    key = settings.noticing_api_key.get_secret_value()
    return EndpointNoticer(settings.noticing_url, settings.noticing_model, key, settings.noticing_timeout)
