"""What a check can find."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    state: Literal["ok", "warning", "fault"]
    topic: str
    text: str
    """Unless all is well, it ends with what to do. It never holds a secret."""


def ok(topic: str, text: str) -> Finding:
    return Finding("ok", topic, text)


def warning(topic: str, text: str) -> Finding:
    """Kith works, or will once it has fetched something, but perhaps not as was meant."""
    return Finding("warning", topic, text)


def fault(topic: str, text: str) -> Finding:
    """Kith will not start, will fail at something, or is unsafe."""
    return Finding("fault", topic, text)
