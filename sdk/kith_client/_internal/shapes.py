"""Between Python's names and values and GraphQL's. A result's dataclass is also what is asked of the server."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

Reader = Callable[[Any], Any]

_ENUMS = frozenset(
    {"type", "types", "status", "statuses", "scope", "about", "kind", "kinds", "speaker", "noticing", "field"}
    | {"direction"}
)


class At(str):
    """Where GraphQL keeps a result's attribute, if under another name or further down: `author.name`."""


@cache
def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def wire(values: Mapping[str, Any], *, nulls: bool = False, **renamed: str) -> dict[str, Any]:
    """Arguments as GraphQL spells them. None is left out, unless `nulls` says that it clears a value."""
    named = ((camel(renamed.get(name, name)), value) for name, value in values.items() if nulls or value is not None)
    return {name: _upper(value) if name in _ENUMS else value for name, value in named}


def _upper(value: Any) -> Any:
    if isinstance(value, list | tuple | set):
        return [_upper(each) for each in value]
    return value.upper() if isinstance(value, str) else value


def shape(hint: Any, path: Sequence[str] = ()) -> tuple[str, Reader | None]:
    """The selection for a type that lies at the end of `path`, and what turns the answer into it."""
    if not path:
        return _shape(hint)
    inner, read = shape(hint, path[1:])
    name = path[0].partition("(")[0]
    return f"{{ {path[0]} {inner} }}", _each((lambda row: read(row[name])) if read else (lambda row: row[name]))


def _shape(hint: Any) -> tuple[str, Reader | None]:
    origin = get_origin(hint)
    if origin in (list, Union, UnionType):
        return _shape(next(each for each in get_args(hint) if each is not NoneType))
    if origin is Literal:
        return "", _each(str.lower)
    if hint is datetime:
        return "", _each(datetime.fromisoformat)
    return _record(hint) if isinstance(hint, type) and is_dataclass(hint) else ("", None)


@cache
def _record(kind: Any) -> tuple[str, Reader]:
    selections, readers = [], []
    for each in fields(kind):
        hint, path = get_args(each.type) if get_origin(each.type) is Annotated else (each.type, camel(each.name))
        name, *rest = path.split(".")
        selection, read = shape(hint, rest)
        selections.append(f"{name} {selection}".strip())
        readers.append((name, read))

    def build(row: Any) -> Any:
        return kind(*[read(row[name]) if read else row[name] for name, read in readers])

    return f"{{ {' '.join(selections)} }}", _each(build)


def _each(read: Reader) -> Reader:
    """A reader of one value, as a reader of null, one value or a list."""

    def read_any(value: Any) -> Any:
        if value is None:
            return None
        return [read(each) for each in value] if type(value) is list else read(value)

    return read_any
