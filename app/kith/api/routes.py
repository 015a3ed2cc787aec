"""Every address that a gateway serves, apart from /metrics."""

import asyncio
from collections.abc import Sequence
from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from kith.api.dashboard import routes as dashboard
from kith.api.graphql.endpoint import Endpoint
from kith.api.graphql.operator.endpoint import serve_operator
from kith.api.graphql.streams.sockets import serve_socket
from kith.api.http.gate import Gate
from kith.api.http.origins import Origins
from kith.api.mcp.routes import Mcp
from kith.api.rest import routes as rest
from kith.core.errors import Unavailable


def application(gate: Gate, origins: Sequence[str], stopping: asyncio.Event, issuer: str | None) -> Starlette:
    async def healthz(_: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readyz(_: Request) -> Response:
        try:
            await gate.services.check_store()
        except Unavailable as refusal:
            return PlainTextResponse(f"{refusal}\n", 503)
        return PlainTextResponse("ready\n")

    mcp = Mcp(gate, issuer)
    return Starlette(
        lifespan=lambda _: mcp.running(),
        middleware=[Middleware(Origins, origins)],
        routes=[
            Route("/graphql", Endpoint(gate, stopping).serve, methods=["GET", "POST"]),
            WebSocketRoute("/graphql", partial(serve_socket, gate, stopping)),
            Route("/operator", partial(serve_operator, gate), methods=["POST"]),
            Route("/healthz", healthz),
            Route("/readyz", readyz),
            *rest.routes(gate),
            *mcp.routes,
            *dashboard.routes(),
        ],
    )
