"""Errors in plain JSON."""

from typing import Any

from starlette.requests import ClientDisconnect

from kith.api.http.bodies import status_of
from kith.core.errors import Invalid, KithError
from kith.monitoring.requests import masked, refused

LONGEST_MESSAGE = 1000


def cut_short() -> Invalid:
    return Invalid("The connection closed before the request had run.", field="body")


def public(error: Exception) -> tuple[int, dict[str, Any]]:
    """The HTTP status and what the caller is told. Refusals keep their words, and anything else is masked."""
    if isinstance(error, ClientDisconnect):
        error = cut_short()
    if isinstance(error, KithError):
        refused(error.code)
        return status_of(error), {**error.details(), "message": str(error)[:LONGEST_MESSAGE]}
    return 500, {"code": "INTERNAL", "message": masked(error)}
