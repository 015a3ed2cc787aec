"""Keeps a gateway's embedding models in step with its store while `kith reembed` changes them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from kith.core.concurrency.background import repeat
from kith.core.errors import SetupError
from kith.db.database import Database
from kith.ml.embedder import Embedder
from kith.search.generations import Generation, Generations
from kith.search.repository import vectors

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
_RETRY_SECONDS = 30


class Loaded(NamedTuple):
    generation: Generation
    embedder: Embedder


class Embedders:
    current: Loaded
    """The model that searches use."""
    writing: tuple[Loaded, ...] = ()
    """The models that each new passage is embedded with: the current one, and then any that is coming."""

    def __init__(self, database: Database, load: Callable[[str, int], Awaitable[Embedder]]) -> None:
        self._database = database
        self._load = load
        self._loading: asyncio.Task[None] | None = None
        self._loaded: dict[tuple[str, int, int], Embedder] = {}

    async def start(self, configured: Embedder) -> None:
        """Tie the store to the model that the settings name, unless `kith reembed` has just moved it on."""
        self._loaded[configured.maker] = configured
        stored = await vectors.claim_model(self._database, *configured.maker)
        if stored.current.model != configured.name:
            log.warning("The store now uses %s. Set KITH_EMBEDDING_MODEL to it.", stored.current.model)
        elif stored.current.version < configured.version:
            log.warning("`kith reembed` would let %s search this store better.", configured.name)
        if stored.current.maker != configured.maker:
            await self._fetch(stored.current)
        self._adopt(stored)

    async def follow(self) -> None:
        """Runs until it is cancelled. A gateway that stopped following would be left searching a dropped index."""
        try:
            await repeat(self._look, POLL_SECONDS, log, "Could not read which embedding model the store uses")
        finally:
            if self._loading:
                self._loading.cancel()

    async def _look(self) -> None:
        stored = await vectors.generations(self._database)
        if stored and (lacking := self._adopt(stored)):
            if not self._loading or self._loading.done():
                self._loading = asyncio.create_task(self._fetch_or_complain(lacking))
            await vectors.still_loading(self._database)

    def _adopt(self, stored: Generations) -> Generation | None:
        """Use the models that the store names, and say which of them is not loaded, if one is not."""
        if stored.current.maker not in self._loaded:
            return stored.current
        wanted = [each for each in (stored.current, stored.coming) if each]
        self.writing = tuple(Loaded(each, self._loaded[each.maker]) for each in wanted if each.maker in self._loaded)
        self.current = self.writing[0]
        # One that is dropped here lives on until the requests that hold it have ended.
        self._loaded = {each.generation.maker: each.embedder for each in self.writing}
        return next((each for each in wanted if each.maker not in self._loaded), None)

    async def _fetch(self, generation: Generation) -> None:
        embedder = await self._load(generation.model, generation.version)
        if embedder.dimensions != generation.dimensions:
            raise SetupError(f"{generation.model} has {embedder.dimensions} dimensions here, not the store's.")
        self._loaded[generation.maker] = embedder

    async def _fetch_or_complain(self, generation: Generation) -> None:
        try:
            await self._fetch(generation)
        except SetupError as error:
            log.error("This gateway cannot follow `kith reembed`. %s", error)
            await asyncio.sleep(_RETRY_SECONDS)

    def close(self) -> None:
        for embedder in self._loaded.values():
            embedder.close()
