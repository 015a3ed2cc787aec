"""How a LangGraph item is kept as a page, and how the store's filters read it."""

import json
import operator
import re
from base64 import b32decode, b32encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any
from urllib.parse import quote, unquote

from kith_client.errors import Invalid
from kith_client.pages import Page

_OPENING, _CLOSING = "```json kith-data\n", "\n```"
"""The server redacts what stands between these as JSON, and searches its `data`."""
_KEY_BYTES = 250
_HASHED = "__"
_ORDERINGS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def folder_of(labels: Sequence[str]) -> str:
    return "/".join(re.sub(r"[%/\s]", lambda special: quote(special[0], safe=""), label) for label in labels)


def namespace_of(folder: str) -> tuple[str, ...]:
    """A folder's labels, without the store's own first one."""
    return tuple(unquote(label) for label in folder.split("/")[1:])


def page_key(key: str) -> str:
    """Page keys are normalised, so all but the characters that they keep are spelled `_` and two hex digits."""
    encoded = key.encode(errors="surrogatepass")
    spelled = re.sub(rb"[^a-z0-9-]", lambda byte: b"_%02x" % byte[0][0], encoded).decode()
    return spelled if 0 < len(spelled) <= _KEY_BYTES else _HASHED + sha256(encoded).hexdigest()


def content_of(key: str, value: Mapping[str, Any], searched: list[str] | None) -> str:
    held: dict[str, Any] = {"data": dict(value)}
    if searched is not None:
        held["search"] = searched
    if page_key(key).startswith(_HASHED):  # In a form that redaction finds nothing in.
        held["name"] = b32encode(key.encode(errors="surrogatepass")).decode()
    try:
        text = json.dumps(held, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        text.encode()
        exact = json.loads(text) == held
    except (TypeError, ValueError, RecursionError):
        exact = False
    if not exact:
        problem = "A value must read back from JSON as it is: strings as keys, lists and not tuples, and no objects."
        raise Invalid(problem, field="value")
    return f"{_OPENING}{text}{_CLOSING}"


def item_of(page: Page) -> dict[str, Any]:
    """The arguments of an `Item`. A page that holds no value has its markdown as the value's `content`."""
    held = _held(page.content) or {"data": {"content": page.content}}
    times = {"created_at": page.created_at, "updated_at": page.updated_at}
    return {"namespace": namespace_of(page.folder), "key": _key(page, held), "value": held["data"], **times}


def _held(content: str) -> dict[str, Any] | None:
    """People edit pages too, and one that they got wrong must not stop every search of its namespace."""
    text = content.strip()
    if text.replace("\r\n", "\n", 1).startswith(_OPENING):
        with suppress(ValueError, RecursionError):
            held = json.loads(text.partition("\n")[2].removesuffix(_CLOSING))
            if isinstance(held, dict) and isinstance(held.get("data"), dict):
                return held
    return None


def _key(page: Page, held: Mapping[str, Any]) -> str:
    """The key that the page's stands for. One that the store did not spell, such as `my_face`, stands for itself."""
    with suppress(KeyError, TypeError, ValueError):
        spelled = re.sub(rb"_([0-9a-f]{2})", lambda pair: bytes.fromhex(pair[1].decode()), page.key.encode())
        key = (b32decode(held["name"]) if page.key.startswith(_HASHED) else spelled).decode(errors="surrogatepass")
        if page_key(key) == page.key:
            return key
    return page.key


def fits(value: Any, wanted: Any) -> bool:
    """Whether a value passes a filter: members by name, lists item by item, and `$` operators."""
    if isinstance(wanted, Mapping):
        members = {name: inner for name, inner in wanted.items() if not name.startswith("$")}
        if (members or not wanted) and not isinstance(value, dict):
            return False
        return all(
            fits(value.get(name), inner) if name in members else _holds(value, name, inner)
            for name, inner in wanted.items()
        )
    if isinstance(wanted, list | tuple):
        return isinstance(value, list) and len(value) == len(wanted) and all(map(fits, value, wanted))
    return bool(value == wanted)


def _holds(value: Any, sign: str, other: Any) -> bool:
    if sign in ("$and", "$or") and isinstance(other, list | tuple):
        return (all if sign == "$and" else any)(fits(value, each) for each in other)
    if sign in ("$eq", "$ne"):
        return bool(value == other) == (sign == "$eq")
    if sign not in _ORDERINGS:
        raise ValueError(f"Unsupported operator: {sign}")
    try:
        return bool(_ORDERINGS[sign](float(value), float(other)))
    except (TypeError, ValueError):
        # Texts such as dates have an order too. A missing member passes no comparison.
        return isinstance(value, str) and isinstance(other, str) and bool(_ORDERINGS[sign](value, other))
