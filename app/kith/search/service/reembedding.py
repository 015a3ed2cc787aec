"""Changes a store's embedding model while gateways go on answering.

The new vectors go in a property and an index of their own. Gateways see them announced, load the model, and give each
new passage both. Once every passage has the new one, a single commit makes it current. Each step can be repeated, and
all that a later run needs is in the store.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from kith.auth.repository import organizations
from kith.core.errors import Conflict, SetupError, Unauthenticated
from kith.core.vectors import Vector
from kith.db.database import Database
from kith.db.writer import Transaction, Writer
from kith.ml.embedder import Embedder
from kith.search.generations import Generation, Generations
from kith.search.repository import reembedding, vectors
from kith.search.repository.reembedding import VectorStatus
from kith.search.service.embedders import POLL_SECONDS

T = TypeVar("T")

_AT_ONCE = 500
"""Memories that are read together, and passages that are written together, which bounds how long a lock is held."""
_NOTICE_SECONDS = 3 * POLL_SECONDS


class ReembeddingProgress(Protocol):
    def begin(self, step: str, passages: int | None = None) -> None: ...

    def advance(self, passages: int) -> None: ...


class Reembedding:
    def __init__(self, database: Database, embedder: Embedder, progress: ReembeddingProgress) -> None:
        self._database = database
        self._writer = Writer(database)
        self._embedder = embedder
        self._progress = progress

    async def run(self) -> bool:
        """Bring the store to this model, and say whether it had another. A move to any other model is given up."""
        database, wanted = self._database, self._embedder.maker
        stored = await generations(self._database)
        changing = stored.current.maker != wanted
        if stored.coming and stored.coming.maker != wanted:
            await reembedding.abandon(database, stored.coming)
        if changing:
            await reembedding.announce(database, *wanted)
            coming = (await generations(self._database)).coming
            if coming is None or coming.maker != wanted:
                raise _overtaken()
            await self._build(coming)
        if retired := (await generations(self._database)).retired:
            await self._await_gateways()
            for generation in retired:
                await self._remove(generation)
        return changing

    async def restem(self) -> list[str]:
        """Stem again the passages of the organizations whose language has changed, and return their names."""
        every = {each.id: each.name for each in await organizations.every(self._database)}
        due = {org: language for org in every if (language := await self._write(org, reembedding.restem))}
        if due:
            async for org, standings in self._walk("Stemming", 0):
                if org in due:
                    await self._write(org, partial(reembedding.reword, owners=[each.id for each in standings]))
        for org, language in due.items():
            await self._write(org, partial(reembedding.restemmed, language=language))
        return [every[org] for org in due]

    async def _build(self, coming: Generation) -> None:
        await vectors.create_index(self._database, coming)
        await self._fill("Embedding", coming)
        await self._await_gateways()
        if not await reembedding.require(self._database, coming):
            raise _overtaken()
        # A write that began before the requirement has ended once its organization's lock has been had.
        for organization in await organizations.every(self._database):
            await self._write(organization.id, _nothing)
        await self._fill("Catching up", coming)
        if not await reembedding.switch(self._database, coming):
            raise _overtaken()

    async def _fill(self, step: str, coming: Generation) -> None:
        async for org, standings in self._walk(step, coming.number):
            lacking = [each.id for each in standings if each.lacking]
            while lacking:
                texts = await reembedding.texts(self._database, org, lacking)
                embedded = iter(await self._embedder.embed_passages([t for own in texts.values() for t in own or [""]]))
                made = {owner: [next(embedded) for _ in own or [""]] for owner, own in texts.items()}
                lacking = await self._write(org, partial(_save, coming.number, texts, made)) or []

    async def _remove(self, generation: int) -> None:
        await reembedding.drop_index(self._database, generation)
        async for org, standings in self._walk("Removing the old vectors", generation):
            if holding := [each.id for each in standings if each.lacking < each.passages]:
                await self._write(org, partial(reembedding.strip, generation=generation, owners=holding))
        await reembedding.forget_retired(self._database, generation)

    async def _walk(self, step: str, generation: int) -> AsyncIterator[tuple[str, list[VectorStatus]]]:
        """Every memory of the store, a few of one organization at a time."""
        self._progress.begin(step, await reembedding.passage_count(self._database))
        after = ""
        while page := await reembedding.standings(self._database, generation, after, _AT_ONCE):
            after = page[-1].id
            batches: defaultdict[tuple[str, int], list[VectorStatus]] = defaultdict(list)
            passages = 0
            for each in page:
                batches[each.org, passages // _AT_ONCE].append(each)
                passages += each.passages
            for (org, _), batch in batches.items():
                yield org, batch
                self._progress.advance(sum(each.passages for each in batch))

    async def _await_gateways(self) -> None:
        await asyncio.sleep(_NOTICE_SECONDS)
        if (await generations(self._database)).loading:
            self._progress.begin("Waiting for a gateway to load the model. If this lasts, see its log")
            while (await generations(self._database)).loading:  # noqa: ASYNC110 (another machine has no event to await)
                await asyncio.sleep(POLL_SECONDS)

    async def _write(self, org: str, work: Callable[[Transaction], Awaitable[T]]) -> T | None:
        try:
            return await self._writer.write(org, work)
        except Unauthenticated:  # The organization has been deleted.
            return None


async def generations(database: Database) -> Generations:
    if (stored := await vectors.generations(database)) is None:
        raise SetupError("This store has no vectors yet. Set KITH_EMBEDDING_MODEL, and start Kith.")
    return stored


async def _save(
    generation: int, texts: Mapping[str, Sequence[str]], made: Mapping[str, Sequence[Vector]], transaction: Transaction
) -> list[str]:
    """Store the vectors, and return the memories that were reworded since they were read."""
    now = await reembedding.texts(transaction, transaction.org, made)
    await reembedding.save(transaction, generation, [(i, made[i]) for i in now if now[i] == texts[i]])
    return [owner for owner in now if now[owner] != texts[owner]]


async def _nothing(_: Transaction) -> None:
    pass


def _overtaken() -> Conflict:
    return Conflict("Another `kith reembed` has chosen a different model meanwhile.")
