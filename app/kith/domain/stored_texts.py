"""Where users' text is stored: which properties of each kind of node hold it, and in what form."""

import json
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import partial
from typing import Any

from kith.domain import data_pages
from kith.domain.inputs import to_json


class Form(Enum):
    SEARCHED = auto()
    """Prose that the memory's passages hold too."""
    PROSE = auto()
    JSON = auto()
    LABEL = auto()
    """A name or an id that a caller chose."""


_WORDING = ("title", "summary", "content", "tags")
_ENTRY = {"metadata": Form.JSON} | dict.fromkeys(
    ("source_names", "source_id", "source_type", "session_id", "task_id", "project"), Form.LABEL
)
TEXTS: Mapping[str, Mapping[str, Form]] = {
    "Entry": dict.fromkeys(_WORDING, Form.SEARCHED) | _ENTRY,
    "Revision": dict.fromkeys(_WORDING, Form.PROSE) | _ENTRY,
    "Note": {"content": Form.SEARCHED, "line_text": Form.PROSE, "session_key": Form.LABEL},
    "Page": {"content": Form.SEARCHED, "folder": Form.LABEL, "key": Form.LABEL, "spelling": Form.LABEL},
    "PageRevision": {"content": Form.PROSE},
    "Conversation": {"session_key": Form.LABEL},
    "Turn": {"text": Form.PROSE},
    "Record": {"data": Form.JSON, "external_id": Form.LABEL},
    "Line": {"text": Form.PROSE, "question": Form.PROSE, "answers": Form.PROSE},
}


def strings(kind: str, values: Mapping[str, Any]) -> Iterator[tuple[Form, str]]:
    """Every text in a node's properties, with JSON taken apart."""
    for _, form, value, _ in _opened(kind, values):
        yield from ((form, text) for text in _leaves(value))


def rewritten(kind: str, values: Mapping[str, Any], change: Callable[[str, Form, str], str]) -> dict[str, Any]:
    """The properties that `change` alters, given their names and forms, as they are then stored. JSON stays JSON."""
    changed = {}
    for name, form, value, close in _opened(kind, values):
        if (after := _mapped(value, partial(change, name, form))) != value:
            changed[name] = close(after)
    return changed


def _opened(kind: str, values: Mapping[str, Any]) -> Iterator[tuple[str, Form, Any, Callable[[Any], Any]]]:
    for name, form in TEXTS[kind].items():
        if not (value := values.get(name)):
            continue
        if form is Form.JSON:
            yield name, form, json.loads(value), to_json
        elif name == "content" and kind.startswith("Page") and (held := data_pages.document(value)):
            yield name, Form.JSON, held, data_pages.dumps
        else:
            yield name, form, value, lambda same: same


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _leaves(each)
    elif text := _as_text(value):
        yield text


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_mapped(each, change) for each in value]
    if isinstance(value, dict):
        members = {}
        for place, (name, inner) in enumerate(value.items(), 1):
            renamed = change(name)
            taken = renamed != name and (renamed in members or renamed in value)
            members[f"{renamed} ({place})" if taken else renamed] = _mapped(inner, change)
        return members
    text = _as_text(value)
    return value if not text or (after := change(text)) == text else after


def _as_text(value: object) -> str | None:
    """A spreadsheet makes a number of a phone number."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value) if type(value) is int or isinstance(value, str) else None
