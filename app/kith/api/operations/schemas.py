"""JSON schemas of arguments and results, which stand alone: many clients cannot follow a `$ref`."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema


class Untitled(GenerateJsonSchema):
    """Keeps fields in their declared order, and leaves out what only repeats a name or says that null is a default."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if self.mode == "serialization" or schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)


class _WithoutNull(Untitled):
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def of_arguments(model: type[BaseModel], *, nullable: bool) -> dict[str, Any]:
    return _standalone(model.model_json_schema(schema_generator=Untitled if nullable else _WithoutNull))


def of_result(model: type[BaseModel]) -> dict[str, Any]:
    return _standalone(model.model_json_schema(schema_generator=Untitled, mode="serialization"))


def _standalone(schema: dict[str, Any]) -> dict[str, Any]:
    definitions = schema.pop("$defs", {})
    for each in (schema, *definitions.values()):
        each.pop("title", None)

    def inlined(part: Any) -> Any:
        if isinstance(part, list):
            return [inlined(each) for each in part]
        if not isinstance(part, dict):
            return part
        referred = definitions[part["$ref"].rpartition("/")[2]] if "$ref" in part else {}
        return {name: inlined(value) for name, value in (referred | part).items() if name != "$ref"}

    return dict(inlined(schema))
