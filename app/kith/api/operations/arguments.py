"""Flat JSON arguments, under the names that REST and MCP give them, read into the domain's input models."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, cached_property
from typing import Any, get_args, get_origin

from pydantic import BaseModel, Field, create_model
from pydantic.fields import FieldInfo

from kith.core.errors import Invalid, KithError
from kith.core.inputs import Id, Input, item, parse

_QUOTED = re.compile(r"`(\w+)`")


class _User(Input):
    user_id: Id | None = Field(None, description="Instead of a contact key: your application's own id for the person.")


@dataclass(frozen=True)
class ArgumentAliases:
    """How an operation's arguments differ from the fields of its input models."""

    names: Mapping[str, str] = field(default_factory=dict)
    """The field that each of these arguments fills. A field's own name is understood too."""
    without: Sequence[str] = ()
    """Fields that cannot be given."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    asked: Sequence[str] = ()
    """Arguments that the schema calls required, so that a model gives them, though the service can do without."""
    shown: type[BaseModel] | None = None
    """Arguments that the schema shows in another shape than their fields have."""
    unpack: Callable[[Mapping[str, Any]], Mapping[str, Any]] | None = None
    """Flattens arguments that come nested."""


@dataclass(frozen=True)
class Arguments:
    models: Sequence[type[BaseModel]]
    """Each takes the arguments that it has fields for."""
    aliases: ArgumentAliases

    @cached_property
    def _fields(self) -> dict[str, FieldInfo]:
        every = {name: info for model in self.models for name, info in model.model_fields.items()}
        if "contact_key" in every and "user_id" not in every:
            every |= _User.model_fields
        return {name: info for name, info in every.items() if name not in self.aliases.without}

    def read(self, sent: Mapping[str, Any], project: str | None = None) -> list[BaseModel]:
        """One value for each model. `project` is the connection's default."""
        given: dict[str, Any] = {}
        for name, value in (self.aliases.unpack or dict)(sent).items():
            own = self.aliases.names.get(name, name)
            if own not in self._fields:
                known = ", ".join(self.documented.model_fields) or "none"
                raise Invalid(f"`{name[:100]}` is not an argument here. The arguments are: {known}.", field=name[:100])
            # Where null has no meaning of its own, it is how many clients leave an argument out.
            default = self.aliases.defaults.get(own, self._fields[own].default)
            if value is None and (own in given or default is not None):
                continue
            if given.get(own) not in (None, value):
                raise Invalid(f"`{own}` is given twice, under two names. Give it once.", field=own)
            given[own] = value
        given = {**self.aliases.defaults, **({"project": project} if project else {}), **given}
        if self._fields.get("user_id") is _User.model_fields["user_id"] and (user := _parsed(_User, given).user_id):
            if given.get("contact_key") is not None:
                raise Invalid("Give a contact key or a user id, not both.", field="user_id")
            given["contact_key"] = f"user:{user}"
        return [_parsed(model, given) for model in self.models]

    def respell(self, refusal: KithError) -> None:
        """Make a refusal speak of arguments, rather than of the fields behind them."""
        if refusal.field in self._fields:
            own, refusal.field = refusal.field, self._names(refusal.field)[0]
            refusal.message = _QUOTED.sub(lambda q: f"`{refusal.field}`" if q[1] == own else q[0], refusal.message)

    @cached_property
    def documented(self) -> type[BaseModel]:
        """A flat model of the arguments, for schemas only."""
        flat: dict[str, Any] = {}
        for own, info in self._fields.items():
            default = None if own == "contact_key" else self.aliases.defaults.get(own, info.default)
            for name in self._names(own):
                shown = Field(... if name in self.aliases.asked else default, description=info.description)
                flat[name] = (info.rebuild_annotation(), shown)
        if self.aliases.shown:
            flat |= {name: (info.annotation, info) for name, info in self.aliases.shown.model_fields.items()}
        flat = dict(sorted(flat.items(), key=lambda pair: not pair[1][1].is_required()))
        return create_model("Arguments", __base__=Input, **flat)

    def _names(self, own: str) -> list[str]:
        return [name for name, filled in self.aliases.names.items() if filled == own] or [own]


def _parsed(model: type[BaseModel], given: Mapping[str, Any]) -> Any:
    return parse(model, _tidied(model, {name: given[name] for name in model.model_fields if name in given}))


def _tidied(model: type[BaseModel], given: Any) -> Any:
    """With enum values in lower case, a lone string as a list of one, and nested items read so as to name an index."""
    if not isinstance(given, dict):
        return given
    tidied = dict(given)
    for name, value in given.items():
        listed, enumerated, nested = _shapes(model).get(name, (False, False, None))
        if listed and isinstance(value, str):
            value = [value]
        if enumerated:
            value = [_lower(each) for each in value] if isinstance(value, list) else _lower(value)
        elif nested and isinstance(value, list):
            value = [_item(nested, index, each) for index, each in enumerate(value)]
        tidied[name] = value
    return tidied


def _item(model: type[BaseModel], index: int, given: Any) -> BaseModel:
    with item(index):
        return parse(model, _tidied(model, given))


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


@cache
def _shapes(model: type[BaseModel]) -> dict[str, tuple[bool, bool, type[BaseModel] | None]]:
    """For each field: whether it is a list, whether it holds an enum's values, and the model that it holds."""
    shapes = {}
    for name, info in model.model_fields.items():
        kinds = list(_kinds(info.annotation))
        nested = next((kind for kind in kinds if issubclass(kind, BaseModel)), None)
        shapes[name] = (list in kinds or Sequence in kinds, any(issubclass(kind, Enum) for kind in kinds), nested)
    return shapes


def _kinds(annotation: Any) -> Iterator[type]:
    if isinstance(kind := get_origin(annotation) or annotation, type):
        yield kind
    for inner in get_args(annotation):
        yield from _kinds(inner)
