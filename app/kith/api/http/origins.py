"""Which other sites' pages may call Kith from a browser."""

from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class Origins(CORSMiddleware):
    """Browsers apply no CORS to WebSockets, so the same list is applied to their handshakes here."""

    def __init__(self, app: ASGIApp, allowed: Sequence[str]) -> None:
        super().__init__(app, allowed, allow_methods=["*"], allow_headers=["*"], expose_headers=["X-Request-Id"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not self._admits(Headers(scope=scope)):
            await WebSocketClose()(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)

    def _admits(self, headers: Headers) -> bool:
        origin = headers.get("origin")
        return origin is None or origin.partition("://")[2] == headers.get("host") or self.is_allowed_origin(origin)
