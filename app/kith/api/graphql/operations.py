"""Runs an operation, whichever transport brought it."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field
from strawberry import Schema
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types import ExecutionResult
from strawberry.types.graphql import OperationType

from kith.api.graphql.context import Context
from kith.api.graphql.errors import public
from kith.api.graphql.schema import schema
from kith.core.errors import Invalid

Answer = dict[str, Any]


class NeedsPost(Invalid):
    pass


class Operation(BaseModel):
    query: str
    variables: dict[str, Any] | None = None
    name: Annotated[str | None, AfterValidator(lambda name: name or None)] = Field(default=None, alias="operationName")
    extensions: dict[str, Any] | None = None

    async def answer(self, context: object, served: Schema = schema, *, writing: bool = True) -> Answer | None:
        """The answer to a query or a mutation. A subscription is not run, and gives None."""
        allowed = [OperationType.QUERY, *[OperationType.MUTATION] * writing]
        try:
            return await self._execute(served, context, None, *allowed)
        except InvalidOperationTypeError as refused:
            if refused.operation_type is OperationType.MUTATION:
                raise NeedsPost("Send a mutation by POST.", field="query") from None
            return None
        except (MissingQueryError, CannotGetOperationTypeError):
            raise Invalid("Send an operation. If the document has several, name one.", field="query") from None

    async def open(self, context: Context) -> Answer | None:
        """Check a subscription and leave it in the context, or return its refusal."""
        results = await schema.subscribe(self.query, self.variables, context, operation_name=self.name)
        refusals = [_public(result) async for result in results]
        return refusals[0] if refusals else None

    async def event(self, context: Context, change: object) -> Answer:
        """What a subscription selects of one change."""
        return await self._execute(schema, context, change, OperationType.SUBSCRIPTION)

    async def _execute(self, served: Schema, context: object, root: object, *allowed: OperationType) -> Answer:
        return _public(
            await served.execute(
                self.query, self.variables, context, root, operation_name=self.name, allowed_operation_types=allowed
            )
        )


def _public(result: ExecutionResult) -> Answer:
    if not result.errors:
        return {"data": result.data}
    errors = [public(error) for error in result.errors]
    # The absence of `data` is how a client knows that nothing ran.
    ran = result.data is not None or any(error.path for error in result.errors)
    return {"data": result.data, "errors": errors} if ran else {"errors": errors}
