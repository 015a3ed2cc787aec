"""GraphQL over HTTP, by GET and POST."""

import asyncio
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kith.api.graphql.context import Context
from kith.api.graphql.errors import describe
from kith.api.graphql.operations import NeedsPost, Operation
from kith.api.graphql.streams import events
from kith.api.graphql.streams.delivery import Delivery, check_subscription_size
from kith.api.http.bodies import decode, respond, status_of
from kith.api.http.gate import Gate
from kith.api.http.refusals import cut_short
from kith.core.errors import Invalid, KithError
from kith.core.inputs import parse

_MEDIA_TYPE = "application/graphql-response+json"
_NOT_PERSISTED = {
    "errors": [{"message": "PersistedQueryNotSupported", "extensions": {"code": "PERSISTED_QUERY_NOT_SUPPORTED"}}]
}
"""On these words, Apollo and urql send the query itself, then and from then on."""
_NEEDS_STREAM = "A subscription needs the header `Accept: text/event-stream`, or a graphql-transport-ws WebSocket."


class Endpoint:
    def __init__(self, gate: Gate, stopping: asyncio.Event) -> None:
        self._gate = gate
        self._stopping = stopping

    async def serve(self, request: Request) -> Response:
        accepted = request.headers.get("accept", "").lower()
        try:
            response = await self._answer(request, accepted)
        except (KithError, ClientDisconnect) as error:
            response = refuse(error)
            if isinstance(error, NeedsPost):
                response.status_code, response.headers["Allow"] = 405, "POST"
        if response.media_type == "application/json" and _MEDIA_TYPE in accepted:
            response.headers["Content-Type"] = f"{_MEDIA_TYPE}; charset=utf-8"
        if request.method != "POST":
            response.headers["Cache-Control"] = "no-store"
        return response

    async def _answer(self, request: Request, accepted: str) -> Response:
        authenticate, posted = partial(self._gate.caller, request.headers), request.method == "POST"
        context = Context(self._gate.services, await authenticate())
        async with self._gate.admission.request(context.caller, request) as body:
            try:
                match asked := decode(body) if posted else _in_address(request):
                    case {"extensions": {"persistedQuery": _}} if not asked.get("query"):
                        return respond(_NOT_PERSISTED)
                operation = parse(Operation, asked)
            except Invalid as malformed:
                return respond({"errors": [describe(malformed)]}, 400)
            answer = await operation.answer(context, writing=posted)
        streams = events.MEDIA_TYPE in accepted
        if answer is None:
            if not streams:
                raise Invalid(_NEEDS_STREAM, field="query")
            check_subscription_size(len(body if posted else request.scope["query_string"]))
            return events.EventStream(Delivery(operation, context, authenticate, self._stopping))
        if streams and "json" not in accepted:
            return events.only(answer)
        # Under plain JSON, a client could not tell another status from a proxy's.
        return respond(answer, 400 if "data" not in answer and _MEDIA_TYPE in accepted else 200)


def _in_address(request: Request) -> dict[str, object]:
    given = request.query_params
    return {
        **given,
        **{name: decode(given[name] or "null", name) for name in ("variables", "extensions") if name in given},
    }


def refuse(error: KithError | ClientDisconnect) -> Response:
    refusal = error if isinstance(error, KithError) else cut_short()
    return respond({"errors": [describe(refusal)]}, status_of(refusal), refusal)
