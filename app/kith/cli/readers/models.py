"""What the readers find."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from kith.core.errors import Invalid, KithError

FILE_BYTES = 100_000_000
_UNSTORABLE = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")


class Person(NamedTuple):
    name: str
    email: str
    handle: str = ""
    """Their id where they have no address."""


@dataclass(frozen=True)
class Document:
    """The makings of one entry."""

    slug: str
    file: str
    """Its path within the folder."""
    title: str
    content: str
    summary: str | None = None
    tags: Sequence[str] | None = None
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Message(Document):
    """A mail or a chat message. Its slug is the same in whichever file it is found."""

    system: str
    thread: str
    sent_at: datetime | None
    people: Sequence[Person]


class Skipped(NamedTuple):
    file: str
    reason: str
    failed: bool = True
    """False where nothing is wrong, as with a picture or a private channel."""


def check_size(size: int, most: int = FILE_BYTES) -> None:
    if size > most:
        raise Invalid(f"It is larger than {most // 10**6:,} MB.")


def storable(text: str) -> str:
    """Without NULs and halves of characters, and with bytes that a parser had escaped read as UTF-8."""
    return _UNSTORABLE.sub("", text).encode(errors="surrogateescape").decode(errors="replace")


def reason(error: BaseException) -> str:
    """Parsers raise whatever their code meets, and all of it means the same to the owner of the file."""
    if isinstance(error, KithError):
        return error.message
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return f"It is damaged, or not what its name says ({type(error).__name__}: {str(error)[:100]})."
