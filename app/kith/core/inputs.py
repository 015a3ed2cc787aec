"""The parts that input models are made of, and the one way that every interface validates them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from kith.core.errors import Invalid, KithError, LimitExceeded
from kith.core.limits import JSON_DEPTH, NAME_LENGTH, TEXT_LENGTH
from kith.core.time import utc, zone, zone_name


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _storable(value: Any) -> Any:
    level = [value]
    for _ in range(JSON_DEPTH + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            break
        level = [inner for item in containers for inner in (item.values() if isinstance(item, dict) else item)]
    else:
        raise LimitExceeded(f"JSON can be nested at most {JSON_DEPTH} deep.", bound="json_depth", limit=JSON_DEPTH)
    if len(to_json(value)) > TEXT_LENGTH:
        raise LimitExceeded(f"JSON can be at most {TEXT_LENGTH} characters long.", bound="text", limit=TEXT_LENGTH)
    return value


def to_json(value: Any, *, sort_keys: bool = False) -> str:
    """JSON that reads back as the same value, integers of any size included."""
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), sort_keys=sort_keys)


def _as_given(moment: datetime) -> datetime:
    return utc(moment) if moment.tzinfo else moment


def in_zone(moment: datetime, name: str | None, field: str) -> datetime:
    """A `LocalMoment` in UTC, once its time zone is known."""
    try:
        return utc(moment if moment.tzinfo else moment.replace(tzinfo=zone(name)))
    except ValueError as error:
        raise Invalid(f"`{field}`: {error}.", field=field) from None


Id = Annotated[str, StringConstraints(max_length=NAME_LENGTH), AfterValidator(_not_blank)]
"""An identifier, which is compared exactly as given."""
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH), AfterValidator(_not_blank)]
"""A name that people type, so the spaces around it do not count."""
Names = Annotated[list[Name], Field(max_length=100), AfterValidator(lambda names: list(dict.fromkeys(names)))]
Text = Annotated[str, StringConstraints(max_length=TEXT_LENGTH)]
Words = Annotated[Text, AfterValidator(_not_blank)]
Moment = Annotated[datetime, AfterValidator(utc)]
LocalMoment = Annotated[datetime, AfterValidator(_as_given)]
"""One without an offset stays so, until its time zone is known."""
TimeZone = Annotated[Name, AfterValidator(zone_name)]
Json = Annotated[Any, AfterValidator(_storable)]
JsonObject = Annotated[dict[str, Any], AfterValidator(_storable)]


class Input(BaseModel):
    """What a caller sends. `model_fields_set` tells an omitted field from one that was set to null."""

    model_config = ConfigDict(frozen=True, extra="forbid")


M = TypeVar("M", bound=BaseModel)


def parse(model: type[M], data: object) -> M:
    """Validate `data`, refusing it with the first field that is wrong."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        field = next((part for part in problem["loc"] if isinstance(part, str)), None)
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "too_long" and isinstance(problem["input"], str):
            message = f"String should have at most {problem['ctx']['max_length']} characters"
        if field is not None:
            message = f"`{field}`: {message}."
        if field is not None and problem["type"] in {"string_too_long", "too_long"}:
            raise LimitExceeded(message, bound=field, limit=problem["ctx"]["max_length"], field=field) from None
        raise Invalid(message, field=field) from None


@contextmanager
def item(index: int) -> Iterator[None]:
    """Name `index` in a refusal raised while one item of a batch is handled."""
    try:
        yield
    except KithError as error:
        error.index = index
        raise


@contextmanager
def alone() -> Iterator[None]:
    """Leave the index out of a refusal, when a single call was handled as a batch of one."""
    try:
        yield
    except KithError as error:
        error.index = None
        raise


def parse_each(model: type[M], items: Iterable[object]) -> list[M]:
    parsed = []
    for index, data in enumerate(items):
        with item(index):
            parsed.append(parse(model, data))
    return parsed
