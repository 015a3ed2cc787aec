"""The HTTP server: its routes, and its life from start to Ctrl-C."""

import asyncio
import signal
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from kith.dashboard import routes as dashboard
from kith.domain.errors import SetupError, Unavailable
from kith.graphql.endpoint import Endpoint
from kith.mcp.routes import Mcp
from kith.rest import routes as rest
from kith.services.registry import Services
from kith.settings import Settings
from kith.storage import publish_address
from kith.web.gate import Gate
from kith.wiring import open_services

DRAIN_SECONDS = 30


def application(gate: Gate) -> Starlette:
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
        routes=[
            Route("/graphql", Endpoint(gate).post, methods=["POST"]),
            Route("/healthz", healthz),
            Route("/readyz", readyz),
            *rest.routes(gate),
            *mcp.routes,
            *dashboard.routes(gate),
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


def http_server(gate: Gate) -> uvicorn.Server:
    config = uvicorn.Config(
        application(gate),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    return uvicorn.Server(config)


async def serve(settings: Settings, on_ready: Callable[[Services, str], Awaitable[None]]) -> None:
    """Serve until a signal, then finish the requests under way and stop Neo4j. `on_ready` is given the address."""
    listener = listen(settings.host, settings.port)
    gate = Gate()
    server = http_server(gate)
    # uvicorn raises the signal again when it is done, which would end the process before Neo4j has been stopped.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)

    async with AsyncExitStack() as stack:

        async def start() -> None:
            services, _ = await stack.enter_async_context(open_services(settings))
            await stack.enter_async_context(services.working())
            address = settings.url(listener.getsockname()[1])
            publish_address(settings, address)
            await on_ready(services, address)
            gate.open(services)

        def give_up(task: "asyncio.Task[None]") -> None:
            server.should_exit |= not task.cancelled() and task.exception() is not None

        starting = asyncio.create_task(start())
        starting.add_done_callback(give_up)
        await server.serve([listener])
        starting.cancel()
        await asyncio.wait([starting])
        if not starting.cancelled():
            starting.result()
