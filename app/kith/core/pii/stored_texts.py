"""Reads and rewrites the users' text in a node, as its fields declare it."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from kith.core.fields import Form
from kith.core.inputs import to_json
from kith.core.registry import kinds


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
    rules = kinds()[kind]
    for name, field in rules.fields.items():
        if not (value := values.get(name)) or field.form is None:
            continue
        if field.form is Form.JSON:
            yield name, field.form, json.loads(value), to_json
        elif field.opens and (opened := field.opens(value)):
            yield name, Form.JSON, *opened
        else:  # A revision has its memory's fields, and no passages.
            yield (
                name,
                Form.PROSE if field.form is Form.SEARCHED and rules.part_of else field.form,
                value,
                lambda same: same,
            )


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
