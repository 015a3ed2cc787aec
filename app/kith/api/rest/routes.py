"""REST over HTTP."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Match, Route
from starlette.types import Receive, Scope, Send

from kith.api.http.bodies import decode, respond
from kith.api.http.gate import Gate
from kith.api.http.refusals import public
from kith.api.rest.openapi import document
from kith.api.rest.table import ENDPOINTS, Endpoint
from kith.core.errors import Invalid, NotFound


def routes(gate: Gate) -> list[BaseRoute]:
    served = [Route(each.path, partial(_answer, gate, each), methods=[each.method]) for each in ENDPOINTS]
    return [*served, Route("/v1/{rest:path}", _Unserved(served)), Route("/openapi.json", lambda _: respond(document()))]


async def _answer(gate: Gate, endpoint: Endpoint, request: Request) -> Response:
    try:
        services, caller = gate.services, await gate.caller(request.headers)
        async with gate.admission.request(caller, request) as content:
            sent = _query(request)
            if endpoint.method != "GET" and (content or not request.path_params):
                body = decode(content)
                if not isinstance(body, dict):
                    raise Invalid("The body must be a JSON object.", field="body")
                sent |= body
            return respond(await endpoint.operation(services, caller, sent | request.path_params))
    except Exception as error:
        status, told = public(error)
        return respond({"error": told}, status, error)


class _Unserved:
    """Refuses in JSON, whatever the method, what no route takes."""

    def __init__(self, served: list[Route]) -> None:
        self._served = served

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        near = [route for route in self._served if route.matches(scope)[0] is Match.PARTIAL]
        if allowed := ", ".join(sorted({method for route in near for method in route.methods or ()})):
            _, told = public(Invalid(f"This address takes only {allowed}.", field="method"))
            response = respond({"error": told}, 405)
            response.headers["Allow"] = allowed
        else:
            status, told = public(NotFound("There is no such route. /openapi.json lists them."))
            response = respond({"error": told}, status)
        await response(scope, receive, send)


def _query(request: Request) -> dict[str, Any]:
    """A parameter that is repeated is a list."""
    values: dict[str, list[str]] = {}
    for name, value in request.query_params.multi_items():
        values.setdefault(name, []).append(value)
    return {name: each[0] if len(each) == 1 else each for name, each in values.items()}
