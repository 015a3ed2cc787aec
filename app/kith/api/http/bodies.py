"""JSON in and out of HTTP."""

from typing import Any

from pydantic_core import from_json, to_json
from starlette.requests import Request
from starlette.responses import Response

from kith.core import errors
from kith.core.errors import Invalid, KithError, LimitExceeded
from kith.core.limits import BODY_VALUES

_STATUSES: dict[type[KithError], int] = {
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Invalid: 422,
    errors.LimitExceeded: 422,
    errors.RateLimited: 429,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Body:
    """A request's body, read no further than is asked, and refused as soon as it is known to be too long."""

    def __init__(self, request: Request, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._declared = int(request.headers.get("content-length", 0))
        self._stream = request.stream()
        self._chunks: list[bytes] = []
        self._size = 0

    async def read_past(self, size: int) -> bool:
        """Whether the body ends within `size` bytes. Reading stops once it is known not to."""
        while (known := max(self._declared, self._size)) <= min(size, self._most_bytes):
            if (chunk := await anext(self._stream, None)) is None:
                return True
            self._chunks.append(chunk)
            self._size += len(chunk)
        if known > self._most_bytes:
            message = f"A request's body can be at most {self._most_bytes} bytes. Send it in parts."
            raise LimitExceeded(message, bound="body_bytes", limit=self._most_bytes)
        return False

    async def whole(self) -> bytes:
        await self.read_past(self._most_bytes)
        chunks, self._chunks = self._chunks, []
        content = b"".join(chunks)
        if len(content) > BODY_VALUES and _has_too_many_values(content):
            message = f"A request's body can hold at most {BODY_VALUES} JSON values. Send it in parts."
            raise LimitExceeded(message, bound="body_values", limit=BODY_VALUES)
        return content


def _has_too_many_values(content: bytes) -> bool:
    """Decoded, `[],[],…` takes 25 times its size and holds up the event loop, so values are counted first."""

    def marks(text: bytes) -> int:
        return text.count(b",") + text.count(b"[") + text.count(b"{")

    if marks(content) <= BODY_VALUES:
        return False
    unescaped = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    # A value has at most four quotes, with its name's.
    return unescaped.count(b'"') > 4 * BODY_VALUES or marks(b"".join(unescaped.split(b'"')[::2])) > BODY_VALUES


def decode(body: str | bytes, field: str = "body") -> Any:
    """Integers of any size stay exact, and half of a surrogate pair is refused here rather than by Neo4j."""
    try:
        return from_json(body, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise Invalid(f"The {field} must be valid JSON: {error}.", field=field) from None


def respond(body: object, status: int = 200, error: Exception | None = None) -> Response:
    headers = {"Retry-After": str(error.retry_after)} if isinstance(error, errors.RateLimited) else _HEADERS.get(status)
    return Response(to_json(body), status, headers, media_type="application/json")


def status_of(error: KithError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
