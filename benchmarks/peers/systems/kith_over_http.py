"""Kith, through GraphQL. Its password is an API key."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import aiohttp

from benchmarks.peers.workload import INSTALLED
from benchmarks.support.gateway import Client


class Kith:
    embedders = (INSTALLED,)
    on_java = True

    def __init__(self, client: Client) -> None:
        self._client = client
        self.write = client.memorize
        self.search = client.search

    def use(self, embedder: str) -> None:
        """It has only one."""

    async def load(self, texts: Sequence[str]) -> object:
        return await self._client.load([{"content": text} for text in texts])


@asynccontextmanager
async def opened(folder: str, uri: str, password: str) -> AsyncIterator[Kith]:
    async with aiohttp.ClientSession(uri) as http:
        yield Kith(Client(http, password))
