"""Errors as callers see them."""

import re
from typing import Any

from graphql import GraphQLError
from strawberry.utils.str_converters import to_camel_case

from kith.api.http.refusals import LONGEST_MESSAGE
from kith.core.errors import Invalid, KithError
from kith.monitoring.requests import masked, refused

_INVALID_VARIABLE = re.compile(r"Variable '\$(\w+)' has invalid value(?: at (?:\[(\d+)\])?(?:\S*\.(\w+))?)?")
_SNAKE_CASE = re.compile(r"^`(\w+)`:")


def describe(refusal: KithError) -> dict[str, Any]:
    """A refusal as a GraphQL error, with its field under the name that it has here."""
    refused(refusal.code)
    refusal.message = _SNAKE_CASE.sub(lambda name: f"`{to_camel_case(name[1])}`:", refusal.message)
    details = {to_camel_case(name): value for name, value in refusal.details().items()}
    if refusal.field:
        details["field"] = to_camel_case(refusal.field)
    return {"message": str(refusal)[:LONGEST_MESSAGE], "extensions": details}


def public(error: GraphQLError) -> dict[str, Any]:
    """Refusals keep their words. Anything else is logged here, and says nothing of Kith's insides."""
    cause = error.original_error
    place = {name: value for name, value in error.formatted.items() if name in ("locations", "path")}
    if isinstance(cause, KithError):
        return place | describe(cause)
    if isinstance(cause, GraphQLError) or (cause is None and error.path is None):
        return place | describe(_malformed(error.message))
    return place | {"message": masked(cause or error), "extensions": {"code": "INTERNAL"}}


def _malformed(message: str) -> Invalid:
    """A document or a variable that does not fit the schema."""
    if where := _INVALID_VARIABLE.match(message):
        variable, index, field = where.groups()
        return Invalid(message, field=field or variable, index=None if index is None else int(index))
    return Invalid(message, field="query")
