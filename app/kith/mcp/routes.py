"""Where it is served."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.routing import BaseRoute

from kith.web.gate import Gate


class Mcp:
    def __init__(self, gate: Gate) -> None:
        self.routes: list[BaseRoute] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield
