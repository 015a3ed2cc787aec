"""Tools' input schemas as model providers accept them, and arguments as models really send them."""

from contextlib import suppress
from typing import Any

from kith.api.http.bodies import decode
from kith.core.errors import Invalid

Schema = dict[str, Any]

_NEVER_BLANK = frozenset({"user_id", "entity_id", "contact_key", "agent"})
"""Left out, these would widen a call."""


def portable(schema: Schema) -> Schema:
    """Gemini fails on a boolean `additionalProperties`, and OpenAI's strict mode needs what is optional nullable."""
    shown = {name: value for name, value in schema.items() if name != "additionalProperties"}
    if "items" in schema:
        shown["items"] = portable(schema["items"])
    if "anyOf" in schema:
        shown["anyOf"] = [portable(each) for each in schema["anyOf"]]
    if "properties" in schema:
        shown["properties"] = {
            name: portable(own) if name in schema.get("required", ()) else _nullable(portable(own))
            for name, own in schema["properties"].items()
        }
    return shown


def _nullable(schema: Schema) -> Schema:
    if "anyOf" in schema:
        return schema | {"anyOf": [*schema["anyOf"], {"type": "null"}]}
    if "enum" in schema:  # Gemini takes no null among an enum's values.
        values = {name: schema[name] for name in ("type", "enum")}
        return {name: schema[name] for name in schema if name not in values} | {"anyOf": [values, {"type": "null"}]}
    return schema | {"type": [schema["type"], "null"]} if "type" in schema else schema


def meant(value: Any, schema: Schema) -> Any:
    """Without the blanks that fill optional arguments, and with JSON text read as the list or object that it holds."""
    shapes = {each.get("type"): each for each in schema.get("anyOf", [schema])}
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        value = _held(value, shapes)
    if isinstance(value, list) and "array" in shapes:
        return [meant(each, shapes["array"].get("items", {})) for each in value]
    if not isinstance(value, dict) or not (known := shapes.get("object", {}).get("properties")):
        return value
    optional = known.keys() - shapes["object"].get("required", ()) - _NEVER_BLANK
    read = {name: meant(own, known[name]) if name in known else own for name, own in value.items()}
    return {name: own for name, own in read.items() if name not in optional or own not in ("", {})}


def _held(text: str, shapes: dict[str | None, Schema]) -> Any:
    if shapes.keys() & {"array", "object", None}:
        with suppress(Invalid):
            held = decode(text)
            if None in shapes or (isinstance(held, list) and "array" in shapes):
                return held
            if isinstance(held, dict) and "object" in shapes:
                # Where a text will do too, JSON that is not this object is the text.
                fits = "string" not in shapes or held.keys() <= shapes["object"].get("properties", {}).keys()
                return held if fits else text
    return text
