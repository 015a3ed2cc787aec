"""The operator's API over HTTP. It waits in no queue, so that a key which floods a gateway can still be revoked."""

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kith.api.graphql.endpoint import refuse
from kith.api.graphql.operations import Operation
from kith.api.graphql.operator.schema import Context, schema
from kith.api.http.bodies import Body, decode, respond
from kith.api.http.callers import bearer, request_key
from kith.api.http.gate import Gate
from kith.core.errors import Invalid, KithError
from kith.core.inputs import parse
from kith.core.limits import SMALL_BYTES


async def serve_operator(gate: Gate, request: Request) -> Response:
    try:
        services, headers = gate.services, request.headers
        operator = services.operator_service.authenticate(bearer(headers), request_key(headers))
        operation = parse(Operation, decode(await Body(request, SMALL_BYTES).whole()))
        if (answer := await operation.answer(Context(services, operator), schema)) is None:
            raise Invalid("The operator's API has no subscriptions.", field="query")
        return respond(answer)
    except (KithError, ClientDisconnect) as error:
        return refuse(error)
