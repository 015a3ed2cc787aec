"""One exception for each of Kith's error codes."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

_RENAMED = {
    "type": "entry_type",
    "types": "entry_type",
    "statuses": "status",
    "fields": "entity_fields",
    "turns": "messages",
}


class KithError(Exception):
    """The base of every error. Raised itself when the server failed in a way that it does not explain."""

    code: ClassVar[str] = "INTERNAL"

    def __init__(self, message: str, *, field: str | None = None, index: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        """The argument to change."""
        self.index = index
        """The position of the refused item, when the call was a batch."""


class Unauthenticated(KithError):
    """The key is missing, unknown, expired or revoked."""

    code = "UNAUTHENTICATED"


class Forbidden(KithError):
    """The key lacks a permission, or is bound to another agent."""

    code = "FORBIDDEN"


class NotFound(KithError):
    """It does not exist, or the key may not read it."""

    code = "NOT_FOUND"


class Invalid(KithError):
    """An argument is wrong."""

    code = "INVALID"


class Conflict(KithError):
    """The call does not fit the present state, such as a turn for a conversation that has ended."""

    code = "CONFLICT"


class LimitExceeded(KithError):
    """Something is larger than the server allows."""

    code = "LIMIT_EXCEEDED"

    def __init__(
        self, message: str, *, bound: str = "", limit: int = 0, field: str | None = None, index: int | None = None
    ) -> None:
        super().__init__(message, field=field, index=index)
        self.bound = bound
        self.limit = limit


class RateLimited(KithError):
    """The key sent too many requests, and waiting did not help."""

    code = "RATE_LIMITED"


class Unavailable(KithError):
    """Kith gave no answer, or cannot serve for now. A write that ends this way may have happened."""

    code = "UNAVAILABLE"


_BY_CODE = {kind.code: kind for kind in KithError.__subclasses__()}


def refusal(error: Mapping[str, Any]) -> KithError:
    """A GraphQL error as an exception, with its field under the name that it has here."""
    details = error.get("extensions") or {}
    field = details.get("field") and re.sub("[A-Z]", r"_\g<0>", details["field"]).lower()
    raised = _BY_CODE.get(details.get("code", ""), KithError)(
        error["message"], field=_RENAMED.get(field or "", field), index=details.get("index")
    )
    if isinstance(raised, LimitExceeded):
        raised.bound, raised.limit = details["bound"], details["limit"]
    return raised
