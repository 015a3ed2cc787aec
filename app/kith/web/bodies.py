"""JSON in and out of HTTP."""

from typing import Any

from pydantic_core import from_json, to_json
from starlette.requests import Request
from starlette.responses import Response

from kith.domain import errors
from kith.domain.errors import Invalid, KithError, LimitExceeded

_STATUSES: dict[type[KithError], int] = {
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Invalid: 422,
    errors.LimitExceeded: 422,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


async def read_body(request: Request, most_bytes: int) -> bytes:
    """The body, refused as soon as it is known to be too long."""
    size = int(request.headers.get("content-length", 0))
    chunks: list[bytes] = []
    if size <= most_bytes:
        size = 0
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > most_bytes:
                break
    if size > most_bytes:
        message = f"A request's body can be at most {most_bytes} bytes. Send it in parts."
        raise LimitExceeded(message, bound="body_bytes", limit=most_bytes)
    return b"".join(chunks)


def decode(body: str | bytes) -> Any:
    """Integers of any size stay exact, and half of a surrogate pair is refused here rather than by Neo4j."""
    try:
        return from_json(body, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise Invalid(f"The body is not valid JSON: {error}.", field="body") from None


def respond(body: object, status: int = 200) -> Response:
    return Response(to_json(body), status, _HEADERS.get(status), media_type="application/json")


def status_of(error: KithError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
