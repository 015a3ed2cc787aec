"""The listening socket, and the HTTP server that accepts from it."""

import asyncio
import socket

import uvicorn
from starlette.types import ASGIApp

from kith.api.http.header_limit import HeaderLimit
from kith.core.concurrency.background import in_background
from kith.core.errors import SetupError

DRAIN_SECONDS = 30
_STUCK_SECONDS = 2


def listen(host: str, port: int, advice: str = "Choose another with --port or --host.") -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise SetupError(f"Cannot listen on {host}:{port}: {cause}. {advice}") from error
    # Connections inherit this. Without it a body waits up to 40 ms behind its headers, on any event loop but uvloop.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """uvicorn waits for every response to end and to be read, which a subscription's never would."""

    def __init__(self, app: ASGIApp, stopping: asyncio.Event, message_bytes: int) -> None:
        config = uvicorn.Config(
            app,
            http=HeaderLimit,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=DRAIN_SECONDS,
            ws_max_size=message_bytes,
            ws_per_message_deflate=False,
        )
        super().__init__(config)
        self._stopping = stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping.set()
        async with in_background(self._drop_stuck_readers()):
            await super().shutdown(sockets)

    async def _drop_stuck_readers(self) -> None:
        while True:
            unsent = {each: each.transport.get_write_buffer_size() for each in self.server_state.connections}
            await asyncio.sleep(_STUCK_SECONDS)
            for connection in unsent.keys() & self.server_state.connections:
                if connection.transport.get_write_buffer_size() == unsent[connection] > 0:
                    connection.transport.abort()
