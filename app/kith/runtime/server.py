"""The life of a gateway's process, from start to Ctrl-C."""

import asyncio
import gc
import signal
import socket
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, nullcontext

from kith.api.graphql.streams.sockets import MESSAGE_BYTES
from kith.api.http.gate import Gate
from kith.api.http.listening import DRAIN_SECONDS, Server, listen
from kith.api.http.observed import Observed
from kith.api.routes import application
from kith.application import Services
from kith.db.database import Database
from kith.monitoring.running import monitored
from kith.monitoring.workers import pooled
from kith.runtime.signals import endings
from kith.runtime.storage import joined_database, publish_address
from kith.runtime.warming import warm_up
from kith.runtime.wiring import open_services
from kith.runtime.workers import WorkerChannel, Workers
from kith.settings import Settings


def http_server(gate: Gate, origins: Sequence[str] = (), metrics_token: str = "", issuer: str | None = None) -> Server:
    stopping = asyncio.Event()
    return Server(Observed(application(gate, origins, stopping, issuer), metrics_token), stopping, MESSAGE_BYTES)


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
                stack.enter_context(_opened(gate, services, database, settings))
                workers.begin()
                stack.callback(asyncio.create_task(warm_up(services, gate.admission.quiet_for)).cancel)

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
    line = WorkerChannel()
    async with monitored(), open_services(settings, joined_database) as (services, database):
        await line.report()
        gate, server = _until_signalled(settings)
        async with services.working():
            with _opened(gate, services, database, settings):
                await server.serve([socket.socket(fileno=listener)])


def _until_signalled(settings: Settings) -> tuple[Gate, Server]:
    gate = Gate()
    issuer = settings.jwt.issuer if settings.jwt else None
    server = http_server(gate, settings.cors_origins, settings.metrics_token.get_secret_value(), issuer)
    # uvicorn raises the signal again when it is done, which would end the process before Neo4j has been stopped.
    for number in (signal.SIGINT, *endings()):
        signal.signal(number, server.handle_exit)
    return gate, server


@contextmanager
def _opened(gate: Gate, services: Services, database: Database, settings: Settings) -> Iterator[None]:
    # Until now nobody was waiting, and a Neo4j that has just booted is at its slowest.
    database.watchdog.timeout = settings.neo4j_silence_seconds
    database.hold_seconds = settings.limits.wait_seconds
    # What start-up made lives for good, and going through it again is most of the collector's work.
    gc.freeze()
    gate.open(services)
    try:
        yield
    finally:
        database.hold_seconds = 0  # A server that is stopping does not wait for Neo4j to come back.
