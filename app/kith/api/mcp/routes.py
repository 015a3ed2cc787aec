"""MCP over streamable HTTP: one JSON answer to each POST, and no session."""

import sys
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from urllib.parse import quote

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types import INTERNAL_ERROR, INVALID_REQUEST
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import Message, Receive, Scope, Send

from kith.api.http.bodies import respond
from kith.api.http.gate import Gate
from kith.api.http.refusals import public
from kith.api.mcp.catalog import chosen
from kith.api.mcp.server import VISIT, Visit, server

_METADATA = "/.well-known/oauth-protected-resource"


class Mcp:
    def __init__(self, gate: Gate, issuer: str | None) -> None:
        self._gate, self._issuer = gate, issuer
        # Any Host is served: a page that rebinds a name to this server still has no key. Bodies are bounded below.
        self._manager = StreamableHTTPSessionManager(
            server(), json_response=True, stateless=True, max_request_body_size=sys.maxsize
        )
        self.routes: list[BaseRoute] = [Route(path, self, methods=["POST"]) for path in ("/mcp", "/mcp/")]
        if issuer:
            self.routes += [Route(path, self._metadata) for path in (_METADATA, f"{_METADATA}/mcp")]

    async def _metadata(self, request: Request) -> Response:
        """Where to sign in, as RFC 9728 has it."""
        resource = _origin(request) + request.url.path.removeprefix(_METADATA)
        told = {"resource": resource, "authorization_servers": [self._issuer], "bearer_methods_supported": ["header"]}
        return JSONResponse(told, headers={"Cache-Control": "no-store"})

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._manager.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        async with AsyncExitStack() as turn:
            try:
                services, caller = self._gate.services, await self._gate.caller(request.headers)
                tools = chosen(",".join(request.query_params.getlist("tools")))
                scope[VISIT] = Visit(services, caller, tools, request.query_params.get("project"))
                body = await turn.enter_async_context(self._gate.admission.request(caller, request))
            except Exception as error:
                refusal = _refusal(error)
                if self._issuer and refusal.status_code == 401:
                    address = quote(f"{_origin(request)}{_METADATA}/mcp", safe=":/[]")
                    refusal.headers["WWW-Authenticate"] = f'Bearer resource_metadata="{address}"'
                await refusal(scope, receive, send)
            else:
                await self._hand_over(body, scope, receive, send)

    async def _hand_over(self, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # JSON is all that is spoken here, so a bare client need not say so.
        headers = MutableHeaders(scope=scope)
        headers["accept"] = headers["content-type"] = "application/json"
        await self._manager.handle_request(scope, replay, send)


def _origin(request: Request) -> str:
    """As the client wrote it, which may be to a proxy that ends TLS. Only that client is told it."""
    secure = request.headers.get("x-forwarded-proto", request.url.scheme).startswith("https")
    return f"{'https' if secure else 'http'}://{request.url.netloc}"


def _refusal(error: Exception) -> Response:
    status, told = public(error)
    failure = {"code": INTERNAL_ERROR if status >= 500 else INVALID_REQUEST, "message": told["message"], "data": told}
    return respond({"jsonrpc": "2.0", "id": None, "error": failure}, status, error)
