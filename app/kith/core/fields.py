"""What a stored field declares about itself, once, beside its type:

    summary: Annotated[str | None, Stored(Form.SEARCHED, redacted=True, purged=True)]

Redaction, purging, the search index, the index of personal data, erasure and filters all work from that.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, get_type_hints


class Form(Enum):
    """How a field holds users' text."""

    SEARCHED = auto()
    """Prose that the memory's passages hold too."""
    PROSE = auto()
    JSON = auto()
    LABEL = auto()
    """A name or an id that a caller chose."""
    PATH = auto()
    """Labels with `/` between them."""


Opened = tuple[Any, Callable[[Any], str]]
"""The JSON value in a text, and the way back to a text."""


@dataclass(frozen=True, slots=True)
class Stored:
    form: Form | None
    """None for what the server writes. Any other text is indexed for erasure, and blanked by it."""
    redacted: bool = False
    purged: bool = False
    """Whether purging its memory clears it."""
    facet: str | None = None
    """The property of passages that it is filtered by. Both indexes must have that, so a new one needs a migration."""
    mark: str | None = None
    """Or the prefix under which its values are among the passages' marks, which needs none."""
    filter: str | None = None
    """Its name in a filter, if that is another."""
    opens: Callable[[str], Opened | None] | None = None
    """For prose that may be JSON in disguise."""


SERVERS = Stored(None)


@cache
def declared(model: type) -> Mapping[str, Stored]:
    hints = get_type_hints(model, include_extras=True)
    return {
        name: each
        for name, hint in hints.items()
        for each in getattr(hint, "__metadata__", ())
        if isinstance(each, Stored)
    }
