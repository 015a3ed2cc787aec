"""What a check can find."""

from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    state: Literal["ok", "warning", "fault"]
    topic: str
    text: str
    """Unless all is well, it ends with what to do. It never holds a secret."""


def ok(topic: str, text: str) -> Diagnosis:
    return Diagnosis("ok", topic, text)


def warning(topic: str, text: str) -> Diagnosis:
    """Kith works, or will once it has fetched something, but perhaps not as was meant."""
    return Diagnosis("warning", topic, text)


def fault(topic: str, text: str) -> Diagnosis:
    """Kith will not start, will fail at something, or is unsafe."""
    return Diagnosis("fault", topic, text)
