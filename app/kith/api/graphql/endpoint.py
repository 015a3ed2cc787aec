"""GraphQL over HTTP."""

import asyncio
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kith.api.graphql.context import Context
from kith.api.graphql.errors import describe
from kith.api.graphql.operations import Operation
from kith.api.graphql.streams import events
from kith.api.graphql.streams.delivery import Delivery, check_subscription_size
from kith.api.http.bodies import decode, respond, status_of
from kith.api.http.gate import Gate
from kith.api.http.refusals import cut_short
from kith.core.errors import Invalid, KithError
from kith.core.inputs import parse

_NEEDS_STREAM = "A subscription needs the header `Accept: text/event-stream`, or a graphql-transport-ws WebSocket."


class Endpoint:
    def __init__(self, gate: Gate, stopping: asyncio.Event) -> None:
        self._gate = gate
        self._stopping = stopping

    async def post(self, request: Request) -> Response:
        """A request that reaches the schema is answered with 200. One refused before that has its error's status."""
        try:
            authenticate = partial(self._gate.caller, request.headers)
            context = Context(self._gate.services, await authenticate())
            async with self._gate.admission.request(context.caller, request) as body:
                operation = parse(Operation, decode(body))
                answer = await operation.answer(context)
            accepted = request.headers.get("accept", "").lower()
            streams = events.MEDIA_TYPE in accepted
            if answer is not None:
                return events.only(answer) if streams and "json" not in accepted else respond(answer)
            if not streams:
                raise Invalid(_NEEDS_STREAM, field="query")
            check_subscription_size(len(body))
            return events.EventStream(Delivery(operation, context, authenticate, self._stopping))
        except (KithError, ClientDisconnect) as error:
            return refuse(error)


def refuse(error: KithError | ClientDisconnect) -> Response:
    refusal = error if isinstance(error, KithError) else cut_short()
    return respond({"errors": [describe(refusal)]}, status_of(refusal), refusal)
