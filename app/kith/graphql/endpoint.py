"""GraphQL over HTTP."""

from typing import Any

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types.graphql import OperationType

from kith.domain.errors import Invalid, KithError
from kith.domain.inputs import parse
from kith.graphql.context import Context
from kith.graphql.errors import describe, public
from kith.graphql.schema import schema
from kith.web.bodies import decode, read_body, respond, status_of
from kith.web.gate import Gate


class _Operation(BaseModel):
    query: str
    variables: dict[str, Any] | None = None
    name: str | None = Field(default=None, alias="operationName")


class Endpoint:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    async def post(self, request: Request) -> Response:
        """A request that reaches the schema is answered with 200. One refused before that has its error's status."""
        try:
            context = Context(self._gate.services, await self._gate.caller(request.headers))
            operation = parse(_Operation, decode(await read_body(request, context.services.limits.body_bytes)))
            return respond(await _execute(operation, context))
        except KithError as refusal:
            return respond({"errors": [describe(refusal)]}, status_of(refusal))


async def _execute(operation: _Operation, context: Context) -> dict[str, Any]:
    try:
        result = await schema.execute(
            operation.query,
            operation.variables,
            context,
            operation_name=operation.name,
            allowed_operation_types=(OperationType.QUERY, OperationType.MUTATION),
        )
    except (MissingQueryError, CannotGetOperationTypeError, InvalidOperationTypeError):
        raise Invalid("Send a query or a mutation. If the document has several, name one.", field="query") from None
    if not result.errors:
        return {"data": result.data}
    return {"data": result.data, "errors": [public(error) for error in result.errors]}
