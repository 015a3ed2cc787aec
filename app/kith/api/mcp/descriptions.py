"""Arguments' descriptions, as short as a model needs them: it pays for a list of tools in every request."""

import re

from kith.api.mcp.inputs import Schema

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z`])")
_EVIDENT = (
    "answer as_of author body content conversation_id entity_id entity_ids entries id intent_id limit line_id metadata "
    "note_id notes noticing project query record_type session_id session_key since source_id source_name source_names "
    "source_type speaker status statuses summary tags task_id text title top_k turns until"
)
_COMMON = dict.fromkeys(_EVIDENT.split(), "") | {
    "after": "The last `end_cursor`.",
    "agent": "Usually left out.",
    "contact_key": "Their phone, email or handle.",
    "entity_fields": 'Who, such as {"email": "bo@acme.test"}.',
    "fields": 'Who, such as {"email": "bo@acme.test"}.',
    "min_relevance": "From 0 to 1.",
    "rerank": "Better, but slower.",
    "slug": "Your id for it. The same again updates it.",
    "time_zone": "Such as Europe/Dublin.",
    "user_id": "Your id for the person.",
}
"""What is said of an argument in every tool: nothing, where the name and type say it all."""


def shortened(schema: Schema, name: str = "") -> Schema:
    """With the first sentence of each description, or what is said of every argument of that name."""
    short = dict(schema)
    if said := _COMMON.get(name, _SENTENCE_END.split(short.get("description", ""))[0]):
        short["description"] = said
    else:
        short.pop("description", None)
    if "items" in schema:
        short["items"] = shortened(schema["items"])
    if "anyOf" in schema:
        short["anyOf"] = [shortened(each) for each in schema["anyOf"]]
    if "properties" in schema:
        short["properties"] = {own: shortened(each, own) for own, each in schema["properties"].items()}
    return short
