"""Input types and arguments, made from the input models so that a field and its description are written once.

A resolver's parameter whose type is a model arrives validated. With an `argument(...)` it is one argument, of the type
that `input_type` made. Without one, each of the model's fields is an argument.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import is_dataclass
from functools import partial, wraps
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import strawberry
from strawberry import ID, UNSET
from strawberry.scalars import JSON

from kith.core.inputs import Id, Input, parse, parse_each

F = TypeVar("F", bound=Callable[..., Awaitable[object]])

_TYPES: dict[type[Input], type] = {}


def argument(description: str | None) -> Any:
    """An argument's description, for use in `Annotated`."""
    return strawberry.argument(description=description)


def input_type(
    model: type[Input], description: str, /, *leading: str, named: str | None = None, **reworded: str
) -> None:
    """Make a model's GraphQL type. The `leading` fields come first, and `reworded` has the descriptions that differ."""
    fields = _ordered(_fields(model, reworded), leading)
    members = {
        name: strawberry.field(
            description=text, graphql_type=kind, default=UNSET if default in (None, ...) else default
        )
        for name, (kind, text, default) in fields.items()
    }
    _TYPES[model] = strawberry.input(type(named or model.__name__, (), members), description=description)


def arguments(
    *leading: str, without: Collection[str] = (), clearable: Collection[str] = (), **reworded: str
) -> Callable[[F], F]:
    """For a resolver whose arguments differ from its model's fields in their order or their descriptions.

    An argument that is left out counts as null, unless it is `clearable`.
    """

    def declare(resolve: F) -> F:
        shown: dict[str, Parameter] = {}
        readers: dict[str, Callable[[dict[str, Any]], object]] = {}
        for name, parameter in signature(resolve).parameters.items():
            hint, *described = _split(parameter.annotation)
            if not _holds_model(hint):
                shown[name] = parameter if name == "self" else parameter.replace(kind=Parameter.KEYWORD_ONLY)
            elif described:
                default = None if name == "filter" else ...
                shown[name] = _parameter(name, _kind(name, hint, default), described[0], default)
                readers[name] = partial(_take, name, hint)
            else:
                own = {each: field for each, field in _fields(hint, reworded).items() if each not in without}
                for each, (kind, text, default) in own.items():
                    shown[each] = _parameter(each, kind, argument(text), UNSET if each in clearable else default)
                readers[name] = partial(_gather, hint, {each: hint.model_fields[each].annotation for each in own})
        if not readers:
            return resolve

        @wraps(resolve)
        async def validated(*source: object, **sent: Any) -> object:
            models = {name: read(sent) for name, read in readers.items()}
            return await resolve(*source, **sent, **models)

        parameters = list(_ordered(shown, ("self", *leading)).values())
        validated.__signature__ = signature(resolve).replace(parameters=parameters)  # type: ignore[attr-defined]
        return validated  # type: ignore[return-value]

    return declare


def _fields(model: type[Input], reworded: Mapping[str, str]) -> dict[str, tuple[Any, str, Any]]:
    """Each field's GraphQL type, description and default. That of a required one is `...`."""
    hints, fields = get_type_hints(model, include_extras=True), {}
    for name, field in model.model_fields.items():
        default = ... if field.is_required() else None if isinstance(field.default, Input) else field.default
        fields[name] = _kind(name, hints[name], default), reworded.get(name) or field.description or "", default
    return fields


def _kind(name: str, hint: Any, default: object = ...) -> Any:
    origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not NoneType]
    if default is None:
        return _kind(name, hint) | None
    if hint == Id:
        return str if name.endswith("key") else ID  # People type keys, so they are no ids.
    if origin in (Annotated, Union, UnionType):
        return _kind(name, inner[0])
    if origin in (list, Sequence):
        return list[_kind(name, inner[0])]  # type: ignore[misc]
    return JSON if hint is Any or origin is dict else _TYPES[hint] if _holds_model(hint) else hint


def _split(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)


def _holds_model(hint: Any) -> bool:
    """Whether it is an input model, or a list of them."""
    held = get_args(hint)[0] if get_origin(hint) is list else hint
    return isinstance(held, type) and issubclass(held, Input)


def _ordered(named: Mapping[str, Any], leading: Sequence[str]) -> dict[str, Any]:
    return {name: named[name] for name in (*leading, *named) if name in named}


def _parameter(name: str, kind: Any, described: object, default: object) -> Parameter:
    default = Parameter.empty if default is ... else default
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=Annotated[kind, described], default=default)


def _take(name: str, hint: Any, sent: dict[str, Any]) -> object:
    value = sent.pop(name, UNSET)
    if not _holds_model(hint):
        return value
    return parse_each(get_args(hint)[0], _plain(value)) if isinstance(value, list) else parse(hint, _plain(value or {}))


def _gather(model: type[Input], hints: Mapping[str, Any], sent: dict[str, Any]) -> Input:
    taken = {name: _take(name, hint, sent) for name, hint in hints.items()}
    return parse(model, {name: value for name, value in taken.items() if value is not UNSET})


def _plain(value: Any) -> Any:
    """With each input object as a dictionary of the fields that were sent."""
    if isinstance(value, list):
        return [_plain(each) if is_dataclass(type(each)) else each for each in value]
    if is_dataclass(type(value)):
        return {name: _plain(field) for name, field in vars(value).items() if field is not UNSET}
    return value
