"""Trying again after a failure that may pass. The last failure is raised as it is."""

from collections.abc import Sequence
from typing import Any

from tenacity import AsyncRetrying, Retrying, retry_if_exception_type, stop_after_attempt, wait_chain, wait_fixed

Errors = type[Exception] | tuple[type[Exception], ...]


def retrying(errors: Errors, waits: Sequence[float]) -> AsyncRetrying:
    """One more try after each of these waits, in seconds."""
    return AsyncRetrying(**_policy(errors, waits))


def retrying_sync(errors: Errors, waits: Sequence[float], **options: Any) -> Retrying:
    return Retrying(**_policy(errors, waits), **options)


def _policy(errors: Errors, waits: Sequence[float]) -> dict[str, Any]:
    stop, wait = stop_after_attempt(len(waits) + 1), wait_chain(*map(wait_fixed, waits))
    return {"retry": retry_if_exception_type(errors), "stop": stop, "wait": wait, "reraise": True}
