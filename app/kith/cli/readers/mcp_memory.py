"""The reference MCP memory server's `memory.jsonl`: a line for each entity, and one for each relation."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from kith.core.errors import Invalid, KithError
from kith.core.inputs import Id, Name, Words, parse

_KINDS = {"person": "PERSON", "people": "PERSON"} | dict.fromkeys(
    ("organization", "organisation", "company"), "ORGANIZATION"
)
_LINE_END = re.compile(r"\r\n?|\n")
_FIRST_LINES = 10


class _Entity(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: Id
    entity_type: Name = Field(alias="entityType")
    observations: list[Any] = []


class _Observation(BaseModel):
    observations: Words


class _Relation(BaseModel):
    model_config = ConfigDict(extra="allow")
    subject: Id = Field(alias="from")
    object: Id = Field(alias="to")
    relation_type: Name = Field(alias="relationType")


@dataclass
class Entity:
    line: int
    name: str
    type: str
    observations: list[str] = field(default_factory=list)

    def record(self, source: str) -> dict[str, object]:
        """The server's own examples write `John_Smith`. In a thing's name an underscore may be meant."""
        kind = _KINDS.get(self.type.lower(), "THING")
        data = {"name": self.name if kind == "THING" else self.name.replace("_", " "), "type": self.type}
        return {"sourceName": source, "externalId": self.name, "kind": kind, "data": data}


@dataclass
class Graph:
    entities: dict[str, Entity] = field(default_factory=dict)
    relations: list[tuple[int, str, str, str]] = field(default_factory=list)
    """Each one's line, subject, type and object."""
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def is_graph(text: str) -> bool:
    lines = map(_members, _LINE_END.split(text.lstrip(), _FIRST_LINES)[:_FIRST_LINES])
    return any(each.get("type") in ("entity", "relation") and "memory" not in each for each in lines)


def read(text: str) -> Graph:
    graph, unread, damaged = Graph(), set[str](), False
    for number, line in enumerate(_LINE_END.split(text), 1):
        try:
            unread.update(_add(graph, number, _members(line)) if line.strip() else ())
        except KithError as error:
            graph.skipped.append(f"Line {number} is skipped. {error.message}")
            damaged = True
    # Earlier versions of the server let a relation name an entity that it does not have.
    ends = ((number, name) for number, subject, _, other in graph.relations for name in (subject, other))
    missing = [Entity(number, name, "thing") for number, name in ends if name not in graph.entities]
    if damaged:
        lines = dict.fromkeys(each.line for each in missing)
        graph.skipped += [f"Line {number} is skipped. It names an entity that no good line has." for number in lines]
    elif missing:
        graph.entities |= (made := {each.name: each for each in missing})
        graph.remarks.append(f"Names that only relations have, and that become things: {len(made)}.")
    if unread:
        graph.remarks.append(f"These fields are not the reference server's, and are left out: {sorted(unread)}.")
    return graph


def _members(line: str) -> dict[str, Any]:
    try:
        members = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return members if isinstance(members, dict) else {}


def _add(graph: Graph, number: int, members: dict[str, Any]) -> list[str]:
    """Returns the fields that it does not know."""
    if (kind := members.pop("type", None)) == "relation":
        relation = parse(_Relation, members)
        graph.relations.append((number, relation.subject, relation.relation_type, relation.object))
        return list(relation.model_extra or ())
    if kind != "entity":
        raise Invalid("It is not a JSON object whose `type` is `entity` or `relation`.")
    given = parse(_Entity, members)
    entity = graph.entities.setdefault(given.name, Entity(number, given.name, given.entity_type))
    if entity.type != given.entity_type:
        graph.remarks.append(f"Line {number} gives the entity of line {entity.line} another type. The first is kept.")
    for place, each in enumerate(given.observations, 1):
        try:
            entity.observations.append(parse(_Observation, {"observations": each}).observations)
        except KithError as error:
            graph.skipped.append(f"Observation {place} of line {number} is skipped. {error.message}")
    return list(given.model_extra or ())
