"""MCP over streamable HTTP: one JSON answer to each POST, and no session."""

import sys
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types import INTERNAL_ERROR, INVALID_REQUEST
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import Message, Receive, Scope, Send

from kith.api.http.bodies import respond
from kith.api.http.gate import Gate
from kith.api.http.refusals import public
from kith.api.mcp.catalog import chosen
from kith.api.mcp.server import VISIT, Visit, server


class Mcp:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        # Any Host is served: a page that rebinds a name to this server still has no key. Bodies are bounded below.
        self._manager = StreamableHTTPSessionManager(
            server(), json_response=True, stateless=True, max_request_body_size=sys.maxsize
        )
        self.routes: list[BaseRoute] = [Route(path, self, methods=["POST"]) for path in ("/mcp", "/mcp/")]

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
                await _refusal(error)(scope, receive, send)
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


def _refusal(error: Exception) -> Response:
    status, told = public(error)
    failure = {"code": INTERNAL_ERROR if status >= 500 else INVALID_REQUEST, "message": told["message"], "data": told}
    return respond({"jsonrpc": "2.0", "id": None, "error": failure}, status, error)
