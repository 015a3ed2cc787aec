"""Gives each request its id, counts and traces it, and serves /metrics."""

import asyncio
import re
import secrets
from collections.abc import Awaitable

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kith.api.http.callers import bearer
from kith.monitoring import traces, workers
from kith.monitoring.requests import Request, masked

# A UUID, a ULID or a long run of hexadecimal digits. Anything freer could be a word, a phone number or a key.
_REQUEST_ID = re.compile(rb"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[0-7][\da-hjkmnp-tv-z]{25}|[\da-f]{24,64}", re.I)
_INTERFACES = {"graphql": "graphql", "v1": "rest", "mcp": "mcp"}
_CODES = {401: "UNAUTHENTICATED", 403: "FORBIDDEN", 404: "NOT_FOUND", 429: "RATE_LIMITED", 503: "UNAVAILABLE"}


class Observed:
    """Goes around everything else, so that it sees what is shed, and answers a scrape during an outage."""

    def __init__(self, app: ASGIApp, metrics_token: str) -> None:
        self._app = app
        self._token = metrics_token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":  # Each operation on a WebSocket is a request of its own.
            await self._app(scope, receive, send)
        elif scope["path"] == "/metrics":
            await (await self._metrics(Headers(scope=scope)))(scope, receive, send)
        else:
            await self._serve(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = traceparent = None
        for name, value in scope["headers"]:
            if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
                given = value.decode()
            elif name == b"traceparent":
                traceparent = value.decode("latin-1")
        interface = _INTERFACES.get(scope["path"][1:].partition("/")[0])
        request = Request(interface or "other", given, traces.start(traceparent) if interface else None)

        def answer(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", request.id.encode())]
                if (status := message["status"]) >= 400 and request.code is None:
                    request.code = _CODES.get(status, "INVALID" if status < 500 else "INTERNAL")
            return send(message)

        with request:
            try:
                await self._app(scope, receive, answer)
            except Exception as error:  # Starlette has answered by now, and raises it again only to have it logged.
                masked(error)
            if request.operation is None and "route" in scope:
                request.operation = scope["route"].path

    async def _metrics(self, headers: Headers) -> Response:
        """The figures span all organizations, so no organization's key reads them."""
        if not self._token:
            return PlainTextResponse("Metrics are off. Set KITH_METRICS_TOKEN to serve them.\n", 404)
        if not secrets.compare_digest((bearer(headers) or "").encode("latin-1"), self._token):
            advice = "Send the value of KITH_METRICS_TOKEN in the header `Authorization: Bearer TOKEN`.\n"
            return PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})
        from kith.monitoring.exposition import MEDIA_TYPE, exposition

        return Response(await asyncio.to_thread(exposition, workers.totals()), media_type=MEDIA_TYPE)
