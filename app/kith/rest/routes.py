"""REST over HTTP."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from kith.domain.errors import Invalid
from kith.rest.openapi import document
from kith.rest.table import ENDPOINTS, Endpoint
from kith.web.bodies import decode, read_body, respond
from kith.web.gate import Gate
from kith.web.refusals import public


def routes(gate: Gate) -> list[BaseRoute]:
    return [
        *(Route(each.path, partial(_answer, gate, each), methods=[each.method]) for each in ENDPOINTS),
        Route("/openapi.json", lambda _: respond(document())),
    ]


async def _answer(gate: Gate, endpoint: Endpoint, request: Request) -> Response:
    try:
        services, caller = gate.services, await gate.caller(request.headers)
        sent = _query(request)
        if endpoint.method != "GET":
            body = decode(await read_body(request, services.limits.body_bytes))
            if not isinstance(body, dict):
                raise Invalid("The body must be a JSON object.", field="body")
            sent |= body
        return respond(await endpoint.operation(services, caller, sent | request.path_params))
    except Exception as error:
        status, told = public(error, f"{endpoint.method} {endpoint.path}")
        return respond({"error": told}, status)


def _query(request: Request) -> dict[str, Any]:
    """A parameter that is repeated is a list."""
    values: dict[str, list[str]] = {}
    for name, value in request.query_params.multi_items():
        values.setdefault(name, []).append(value)
    return {name: each[0] if len(each) == 1 else each for name, each in values.items()}
