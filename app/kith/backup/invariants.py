"""What must hold of a node by itself, or of a passage beside its owner. No message quotes a stored value."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import get_args, get_type_hints

from pydantic import ValidationError

from kith.core.graph import Node
from kith.core.ids import token
from kith.core.pii import index
from kith.search.models import Facet, PassageMetadata


@dataclass(frozen=True, slots=True)
class Breach:
    org: str
    kind: str
    id: str
    fault: str


def name(node: Node) -> str:
    """An id for messages. Agents and sources go by a hash, as their names are users' words."""
    values = node.properties
    if node.kind in ("Passage", "Turn"):
        within = values.get("owner") or values.get("conversation_id")
        return f"{within}/{values.get('ordinal', values.get('position'))}"
    named = (values[key] for key in ("revision_id", "id", "space", "seq") if key in values)
    return str(next(named, None) or token(str(values.get("name"))))


def unfit(node: Node) -> str | None:
    """What would make the node unreadable, leave it out of reach, or put it in another organization's way."""
    rules, values = node.rules, node.properties
    if ("Memory" in node.labels) != node.is_memory:
        return "has the wrong labels"
    for field, wanted in rules.needs.items():
        if not isinstance(values.get(field), wanted):
            return f"has no valid `{field}`"
    if rules.model:
        try:
            node.read()
        except ValidationError as error:
            return f"has no valid `{error.errors()[0]['loc'][0]}`"
        for field in _times(rules.model):
            if not isinstance(values.get(field), datetime | None):
                return f"has no valid `{field}`"
    for field, derived in rules.keys(values).items():
        if values.get(field) != derived:
            return f"has a `{field}` that is not derived from its organization and its other properties"
    for link, field in rules.echoed.items():
        if node.linked(link) != ([values[field]] if field in values else []):
            return f"has {link} links that disagree with its `{field}`"
    if node.kind == "Record" and len(node.linked("DESCRIBES")) != 1:
        return "does not describe exactly one entity"
    return None


def faults(node: Node) -> Iterator[str]:
    if fault := unfit(node):
        yield fault
        return
    yield from node.rules.faults(node)
    values = node.properties
    if node.rules.fields and values.get("pii_terms") != index.terms(values["org"], node.kind or "", values):
        yield "has `pii_terms` that disagree with its texts"


def passage_faults(passage: Node, owner: PassageMetadata) -> Iterator[str]:
    values = passage.properties
    facets = {facet.value: None if (value := owner.facets.get(facet)) is None else token(value) for facet in Facet}
    for field, copied in (facets | {"space": owner.space}).items():
        if values.get(field) != copied:
            yield f"disagrees with its owner on `{field}`"
    if sorted(values.get("entities", ())) != sorted(owner.entities):
        yield "disagrees with its owner on `entities`"


@cache
def _times(model: type) -> list[str]:
    """Validation would take a text for a time, and Neo4j's comparisons would not."""
    return [field for field, hint in get_type_hints(model).items() if datetime in (hint, *get_args(hint))]
