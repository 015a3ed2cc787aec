"""Errors in plain JSON."""

import logging
import traceback
from typing import Any

from starlette.requests import ClientDisconnect

from kith.domain.errors import Invalid, KithError
from kith.web.bodies import status_of

log = logging.getLogger(__name__)

_LONGEST_MESSAGE = 1000


def cut_short() -> Invalid:
    return Invalid("The connection closed before the request had run.", field="body")


def public(error: Exception, doing: str) -> tuple[int, dict[str, Any]]:
    """The HTTP status and what the caller is told. Refusals keep their words, and anything else is masked."""
    if isinstance(error, ClientDisconnect):
        error = cut_short()
    if isinstance(error, KithError):
        return status_of(error), {**error.details(), "message": str(error)[:_LONGEST_MESSAGE]}
    # An exception's message may quote what the caller sent, so the log gets only its type and where it was raised.
    log.error(
        "%s failed with %s at\n%s", doing, type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    )
    return 500, {"code": "INTERNAL", "message": "Something went wrong in Kith. Its log has the details."}
