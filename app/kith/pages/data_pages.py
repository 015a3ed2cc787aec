"""Pages that hold a JSON value for a program, such as an item of the LangGraph store.

Such a page is one fenced block around one line of compact JSON: an object whose `data` is the value, and whose
`search`, if present, names the members of `data` that search reads. It is redacted as JSON, so that it stays JSON.
"""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from pydantic import TypeAdapter

from kith.core.errors import LimitExceeded
from kith.core.fields import Opened
from kith.core.inputs import Json, to_json
from kith.core.redaction import Redacted, redact
from kith.core.redaction.metadata import redact_json

_OPENING, _CLOSING = "```json kith-data\n", "\n```"
_USERS = re.compile(r"^.*?/users?/([^/]+)|^[^/]+/memories/([^/]+)|^[^/]+/([^/]+)/memories(?:/|$)")
_WITHIN_LIMITS: TypeAdapter[Any] = TypeAdapter(Json)


def document(content: str) -> dict[str, Any] | None:
    """None for any other page, and for JSON whose text says more than its value, as with a repeated member."""
    if not holds_data(content):
        return None
    text = content[len(_OPENING) : -len(_CLOSING)]
    try:
        parsed = json.loads(text)
        exact = isinstance(parsed, dict) and isinstance(parsed.get("data"), dict) and to_json(parsed) == text
    except (ValueError, RecursionError):
        return None
    if not exact:
        return None
    try:
        _WITHIN_LIMITS.validate_python(parsed)
    except LimitExceeded as refusal:
        refusal.field = "content"
        raise
    return dict(parsed)


def holds_data(content: str) -> bool:
    return content.startswith(_OPENING) and content.endswith(_CLOSING)


def user_of(folder: str, content: str) -> str | None:
    """The user whose namespace a value is in, as LangGraph's guides lay namespaces out."""
    found = _USERS.search(folder) if content.startswith(_OPENING) else None
    return found and unquote(found[found.lastindex or 0])


def dumps(held: dict[str, Any]) -> str:
    return f"{_OPENING}{to_json(held)}{_CLOSING}"


def opened(content: str) -> Opened | None:
    return (held, dumps) if (held := document(content)) else None


def redacted(held: dict[str, Any], title: str) -> Redacted:
    """The title is a cue for the value, as a member's name is."""
    cue = "" if redact(title).count else title
    data, inside = redact_json({cue: held["data"]})
    rest, outside = redact_json(held | {"data": None})
    return Redacted(dumps(rest | {"data": data[cue]}), inside + outside)


def searched(held: dict[str, Any]) -> str:
    named = held.get("search")
    wanted = {name for name in named if isinstance(name, str)} if isinstance(named, list) else held["data"]
    return "\n".join(_lines({name: value for name, value in held["data"].items() if name in wanted}, ""))


def _lines(value: object, name: str) -> Iterator[str]:
    if isinstance(value, dict):
        for member, inner in value.items():
            yield from _lines(inner, member)
    elif isinstance(value, list):
        # A list's name is said once, so that the text stays in proportion to the page.
        for index, inner in enumerate(value):
            yield from _lines(inner, "" if index else name)
    elif value not in (None, ""):
        yield f"{name}: {value}" if name else str(value)
