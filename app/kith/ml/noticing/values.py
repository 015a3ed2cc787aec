"""What a noticer is given, and what it gives back."""

from dataclasses import dataclass
from enum import StrEnum


class Speaker(StrEnum):
    CONTACT = "contact"
    AGENT = "agent"


class LineSubject(StrEnum):
    PERSON = "person"
    BUSINESS = "business"


@dataclass(frozen=True)
class Turn:
    speaker: Speaker
    text: str
    """Already redacted, with markers such as [card]."""


@dataclass(frozen=True)
class Cue:
    """A line as the noticer sees it."""

    line_id: str
    text: str
    about: LineSubject


@dataclass(frozen=True)
class Noticed:
    """A sentence that answers a line or, without one, that the caller asked to have remembered."""

    line_id: str | None
    content: str
    turn: int
    """The position, from 0, of the turn that it was taken from."""
    hearsay: bool
    """Whether it is a business note taken from the caller's words."""
