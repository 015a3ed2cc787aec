"""The OpenAPI document, generated from the routes' models."""

from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from kith.api.operations import Effect, schemas
from kith.api.rest.table import ENDPOINTS, Endpoint

_REFUSALS = {
    "401": "UNAUTHENTICATED: the key is missing, unknown, expired or revoked.",
    "403": "FORBIDDEN: the key lacks a permission, or is bound to another agent.",
    "404": "NOT_FOUND: an id names nothing that the caller may read.",
    "409": "CONFLICT: what is stored does not allow it.",
    "422": "INVALID, with `field`, or LIMIT_EXCEEDED, with `bound` and `limit`.",
    "429": "RATE_LIMITED: try again later.",
    "503": "UNAVAILABLE: try again shortly.",
}
_AGENT = ("X-Kith-Agent", "The agent that an unbound key acts as, in UTF-8, which may be percent-encoded.")
_IDEMPOTENCY = ("Idempotency-Key", "A write that is sent again with the same key, within a day, is not made again.")


class Error(BaseModel):
    code: str
    message: str = Field(description="What to change.")
    field: str | None = Field(None, description="The argument that is at fault.")
    index: int | None = Field(None, description="The position of the refused item in a list.")
    bound: str | None = Field(None, description="The name of the limit that was passed.")
    limit: int | None = Field(None, description="Its value.")
    retry_after: int | None = Field(None, description="The seconds to wait, as in the `Retry-After` header.")


class Refusal(BaseModel):
    error: Error


@cache
def document() -> dict[str, Any]:
    results: list[type[BaseModel]] = [*(each.operation.result for each in ENDPOINTS), Refusal]
    _, shared = models_json_schema(
        [(model, "serialization") for model in dict.fromkeys(results)],
        ref_template="#/components/schemas/{model}",
        schema_generator=schemas.Untitled,
    )
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Kith",
            "version": version("kith-memory"),
            "description": "The memory that an organization's AI agents share. GraphQL, at /graphql, does the rest.",
        },
        "security": [{"key": []}],
        "paths": {
            path: {each.method.lower(): _described(each) for each in ENDPOINTS if each.path == path}
            for path in (each.path for each in ENDPOINTS)
        },
        "components": {"schemas": shared["$defs"], "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }


def _described(endpoint: Endpoint) -> dict[str, Any]:
    operation, has_body = endpoint.operation, endpoint.method != "GET"
    schema = schemas.of_arguments(operation.arguments.documented, nullable=has_body)
    properties, required = schema["properties"], schema.setdefault("required", [])
    parameters = []
    if "{id}" in endpoint.path:
        parameters.append(_parameter("id", "path", properties.pop("id"), required=True))
        schema["required"] = [name for name in required if name != "id"]
    if not has_body:
        parameters += [_parameter(name, "query", each, required=name in required) for name, each in properties.items()]
    for name, description in [_AGENT] if operation.effect is Effect.READS else [_AGENT, _IDEMPOTENCY]:
        parameters.append(_parameter(name, "header", {"type": "string", "description": description}, required=False))
    return {
        "operationId": operation.name,
        "description": f"{operation.description} Needs `{operation.needs}`.",
        "parameters": parameters,
        **(
            {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}} if has_body else {}
        ),
        "responses": {
            "200": _response("Done.", operation.result),
            **{status: _response(description, Refusal) for status, description in _REFUSALS.items()},
        },
    }


def _parameter(name: str, place: str, schema: dict[str, Any], *, required: bool) -> dict[str, Any]:
    return {"name": name, "in": place, "required": required, "description": schema.pop("description"), "schema": schema}


def _response(description: str, model: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
