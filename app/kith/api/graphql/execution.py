"""A shorter way through graphql-core for the plain fields that make up most of an answer."""

from collections.abc import Callable
from functools import cache
from typing import Any

from graphql import GraphQLObjectType, get_nullable_type, is_leaf_type
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext


class Execution(StrawberryGraphQLCoreExecutionContext):
    def execute_field(self, parent_type: GraphQLObjectType, source: Any, field_details_list: Any, *rest: Any) -> Any:
        """A null or a value of the wrong kind goes the long way, which knows what error to give."""
        if plain := _plain(parent_type, field_details_list[0].node.name.value):
            attribute, coerce = plain
            try:
                if (value := getattr(source, attribute)) is not None:
                    return coerce(value)
            except Exception:
                pass
        return super().execute_field(parent_type, source, field_details_list, *rest)


@cache
def _plain(parent: GraphQLObjectType, name: str) -> tuple[str, Callable[[Any], Any]] | None:
    """The attribute that a field shows and how it is written, if it is a scalar or an enum with no resolver."""
    field = parent.fields.get(name)
    definition = field and field.extensions.get("strawberry-definition")
    if field and definition and definition.is_basic_field and is_leaf_type(leaf := get_nullable_type(field.type)):
        return definition.python_name, leaf.coerce_output_value
    return None
