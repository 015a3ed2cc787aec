"""The HTTP server: its routes, and its life from start to Ctrl-C."""

import asyncio
import gc
import signal
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, nullcontext
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from kith.dashboard import routes as dashboard
from kith.domain.errors import SetupError, Unavailable
from kith.graphql.endpoint import Endpoint
from kith.graphql.operator.endpoint import serve_operator
from kith.graphql.streams.sockets import MESSAGE_BYTES, serve_socket
from kith.graphql.warming import warm_up
from kith.mcp.routes import Mcp
from kith.monitoring.running import monitored
from kith.monitoring.workers import pooled
from kith.rest import routes as rest
from kith.services.registry import Services
from kith.settings import Settings
from kith.signals import endings
from kith.storage import joined_database, publish_address
from kith.store.database import Database
from kith.web.gate import Gate
from kith.web.heads import BoundedHeads
from kith.web.observed import Observed
from kith.web.origins import Origins
from kith.wiring import open_services
from kith.workers import Line, Workers

DRAIN_SECONDS = 30
_STUCK_SECONDS = 2
_COLLECT_AFTER = 20_000
"""New objects between collections. At the default of 700, one request sets off several."""


def application(gate: Gate, origins: Sequence[str], stopping: asyncio.Event) -> Starlette:
    async def healthz(_: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readyz(_: Request) -> Response:
        try:
            await gate.services.health.check()
        except Unavailable as refusal:
            return PlainTextResponse(f"{refusal}\n", 503)
        return PlainTextResponse("ready\n")

    mcp = Mcp(gate)
    return Starlette(
        lifespan=lambda _: mcp.running(),
        middleware=[Middleware(Origins, origins)],
        routes=[
            Route("/graphql", Endpoint(gate, stopping).post, methods=["POST"]),
            WebSocketRoute("/graphql", partial(serve_socket, gate, stopping)),
            Route("/operator", partial(serve_operator, gate), methods=["POST"]),
            Route("/healthz", healthz),
            Route("/readyz", readyz),
            *rest.routes(gate),
            *mcp.routes,
            *dashboard.routes(),
        ],
    )


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise SetupError(f"Cannot listen on {host}:{port}: {cause}. Choose another with --port or --host.") from error


class _Server(uvicorn.Server):
    """uvicorn waits for every response to end and to be read, which a subscription's never would."""

    def __init__(self, config: uvicorn.Config, stopping: asyncio.Event) -> None:
        super().__init__(config)
        self._stopping = stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping.set()
        dropping = asyncio.create_task(self._drop_stuck_readers())
        try:
            await super().shutdown(sockets)
        finally:
            dropping.cancel()

    async def _drop_stuck_readers(self) -> None:
        while True:
            unsent = {each: each.transport.get_write_buffer_size() for each in self.server_state.connections}
            await asyncio.sleep(_STUCK_SECONDS)
            for connection in unsent.keys() & self.server_state.connections:
                if connection.transport.get_write_buffer_size() == unsent[connection] > 0:
                    connection.transport.abort()


def http_server(gate: Gate, origins: Sequence[str] = (), metrics_token: str = "") -> uvicorn.Server:
    stopping = asyncio.Event()
    config = uvicorn.Config(
        Observed(application(gate, origins, stopping), metrics_token),
        http=BoundedHeads,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=DRAIN_SECONDS,
        ws_max_size=MESSAGE_BYTES,
        ws_per_message_deflate=False,
    )
    return _Server(config, stopping)


async def serve(settings: Settings, on_ready: Callable[[Services, str], Awaitable[None]]) -> None:
    """Serve until a signal, then finish the requests under way and stop Neo4j. `on_ready` is given the address."""
    listener = listen(settings.host, settings.port)
    gate, server = _until_signalled(settings)
    workers = Workers(settings, listener, lambda: server.should_exit)

    with pooled() if settings.workers > 1 else nullcontext():
        async with monitored(), AsyncExitStack() as stack:

            async def start() -> None:
                services, database = await stack.enter_async_context(open_services(settings))
                await stack.enter_async_context(services.working())
                await stack.enter_async_context(workers.running(lambda: 0 if server.force_exit else DRAIN_SECONDS))
                address = settings.url(listener.getsockname()[1])
                publish_address(settings, address)
                await on_ready(services, address)
                _open(gate, services, database, settings)
                workers.begin()
                stack.callback(asyncio.create_task(warm_up(services, lambda: gate.admission.arrivals)).cancel)

            def give_up(task: "asyncio.Task[None]") -> None:
                server.should_exit |= not task.cancelled() and task.exception() is not None

            starting = asyncio.create_task(start())
            starting.add_done_callback(give_up)
            await server.serve([listener])
            starting.cancel()
            await asyncio.wait([starting])
            if not starting.cancelled():
                starting.result()


async def join(settings: Settings, listener: int) -> None:
    """Be a further worker of the server that started this process. It accepts nothing until it can serve it."""
    line = Line()
    async with monitored(), open_services(settings, joined_database) as (services, database):
        await line.report()
        gate, server = _until_signalled(settings)
        async with services.working():
            _open(gate, services, database, settings)
            await server.serve([socket.socket(fileno=listener)])


def _until_signalled(settings: Settings) -> tuple[Gate, uvicorn.Server]:
    gate = Gate()
    server = http_server(gate, settings.cors_origins, settings.metrics_token.get_secret_value())
    # uvicorn raises the signal again when it is done, which would end the process before Neo4j has been stopped.
    for number in (signal.SIGINT, *endings()):
        signal.signal(number, server.handle_exit)
    return gate, server


def _open(gate: Gate, services: Services, database: Database, settings: Settings) -> None:
    # Until now nobody was waiting, and a Neo4j that has just booted is at its slowest.
    database.watchdog.patience = settings.neo4j_silence_seconds
    # What start-up made lives for good, and going through it again is most of the collector's work.
    gc.freeze()
    gc.set_threshold(_COLLECT_AFTER)
    gate.open(services)
