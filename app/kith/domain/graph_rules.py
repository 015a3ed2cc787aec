"""What must hold of a node by itself, or of a passage beside its owner. No message quotes a stored value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from kith.domain import entry_indexing, pages, pii_index
from kith.domain.audit import AuditEvent
from kith.domain.drafts import source_key
from kith.domain.entities import EntityKind, Merge
from kith.domain.entries import Entry
from kith.domain.filing import former_key, record_key
from kith.domain.graph import MEMORIES, Node
from kith.domain.ids import token
from kith.domain.indexing import Card, Facet
from kith.domain.keys import Key
from kith.domain.notebooks.agents import Line
from kith.domain.notebooks.conversations import Conversation, StoredTurn
from kith.domain.notebooks.notes import Note, NoteScope, contact_id, space
from kith.domain.notebooks.readers import EVERYONE
from kith.domain.organizations import Organization
from kith.domain.reviews import Review
from kith.domain.stored_texts import TEXTS


@dataclass(frozen=True, slots=True)
class Breach:
    org: str
    kind: str
    id: str
    fault: str


_READ_AS: Mapping[str, type] = {
    "Organization": Organization,
    "Key": Key,
    "Line": Line,
    "Merge": Merge,
    "Review": Review,
    "Entry": Entry,
    "Revision": Entry,
    "Note": Note,
    "Page": pages.Page,
    "PageRevision": pages.PageRevision,
    "Conversation": Conversation,
    "Turn": StoredTurn,
    "AuditEvent": AuditEvent,
}
_NEEDED: Mapping[str, Mapping[str, type]] = {
    "Organization": {"entities": int},
    "Sequence": {"seq": int},
    "Key": {"digest": str},
    "Agent": {"name": str},
    "Source": {"name": str},
    "Identifier": {"id": str, "key": str},
    "Entity": {"id": str, "kind": str, "created_at": datetime},
    "Record": {"id": str, "key": str, "source_name": str, "external_id": str, "data": str, "profile": str},
    "Contact": {"id": str, "key": str},
    "Revision": {"revision_id": str, "until": datetime},
    "Passage": {"owner": str, "space": str, "ordinal": int, "words": str, "at": int, "at_term": str},
    "Turn": {"conversation_id": str, "position": int},
    "Tombstone": {"id": str, "at": datetime},
    "Receipt": {"id": str, "outcome": str, "at": datetime},
    "Change": {"seq": int, "at": datetime, "subjects": list, "actions": list, "ids": list},
}
"""What a kind needs beyond the fields of the class that it is read as."""

_ECHOED: Mapping[str, Mapping[str, str]] = {
    "Key": {"OPENS": "org"},
    "Line": {"FOLLOWS": "agent"},
    "Merge": {"KEPT": "kept_id", "ABSORBED": "absorbed_id"},
    "Entry": {"WROTE": "author"},
    "Note": {"NOTED": "agent", "ABOUT": "contact_id"},
    "Revision": {"REVISION_OF": "id"},
    "PageRevision": {"REVISION_OF": "id"},
    "Passage": {"OF": "owner"},
    "Conversation": {"HELD": "agent", "WITH": "contact_id"},
    "Turn": {"SAID_IN": "conversation_id"},
}
"""The links that a property names too. There is one exactly if the property is set."""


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
    kind, values = node.kind or "", node.properties
    if ("Memory" in node.labels) != (kind in MEMORIES):
        return "has the wrong labels"
    for field, wanted in _NEEDED.get(kind, {}).items():
        if not isinstance(values.get(field), wanted):
            return f"has no valid `{field}`"
    if kind in _READ_AS:
        try:
            read(node)
        except ValidationError as error:
            return f"has no valid `{error.errors()[0]['loc'][0]}`"
        for field in _times(kind):
            if not isinstance(values.get(field), datetime | None):
                return f"has no valid `{field}`"
    for field, derived in _derived(kind, values).items():
        if values.get(field) != derived:
            return f"has a `{field}` that is not derived from its organization and its other properties"
    for link, field in _ECHOED.get(kind, {}).items():
        if node.linked(link) != ([values[field]] if field in values else []):
            return f"has {link} links that disagree with its `{field}`"
    if kind == "Record" and len(node.linked("DESCRIBES")) != 1:
        return "does not describe exactly one entity"
    return None


def faults(node: Node) -> Iterator[str]:
    if fault := unfit(node):
        yield fault
        return
    values = node.properties
    if node.kind == "Entry":
        if len(set(node.linked("ABOUT"))) < len(node.linked("ABOUT")):
            yield "is linked twice to one entity"
        if node.linked("SUPERSEDES") not in ([], [values.get("replaced_by")]):
            yield "has SUPERSEDES links that disagree with its `replaced_by`"
        if values.get("purged") and any(values.get(field) for field in ("title", "summary", "content", "metadata")):
            yield "was purged, and has words"
    if (
        node.kind == "Note"
        and values["scope"] == NoteScope.AGENT_GLOBAL
        and values["audience"] != EVERYONE
        and not values.get("unconfirmed")
    ):
        yield "is a confirmed business note with an audience"
    if node.kind == "Note" and values.get("open_space") != read(node).open_space:
        yield "has an `open_space` that disagrees with its audience"
    if (kind := node.kind or "") in TEXTS and values.get("pii_terms") != pii_index.terms(values["org"], kind, values):
        yield "has `pii_terms` that disagree with its texts"
    if node.kind == "Entity" and values["kind"] not in list(EntityKind):
        yield "has no valid `kind`"


def card(memory: Node) -> Card:
    """What a fit memory's passages should say about it."""
    org, thing = memory.properties["org"], read(memory)
    if isinstance(thing, Entry):
        return entry_indexing.card(org, thing, memory.linked("ABOUT"))
    return thing.card(org) if isinstance(thing, Note) else pages.card(org, thing)


def has_words(memory: Node) -> bool:
    """Whether a fit memory should have passages."""
    values = memory.properties
    return bool(pages.texts(values["key"], values["content"])) if memory.kind == "Page" else not values.get("purged")


def passage_faults(passage: Node, owner: Card) -> Iterator[str]:
    values = passage.properties
    facets = {facet.value: None if (value := owner.facets.get(facet)) is None else token(value) for facet in Facet}
    for field, copied in (facets | {"space": owner.space}).items():
        if values.get(field) != copied:
            yield f"disagrees with its owner on `{field}`"
    if sorted(values.get("entities", ())) != sorted(owner.entities):
        yield "disagrees with its owner on `entities`"


def _derived(kind: str, values: Mapping[str, Any]) -> Mapping[str, str | None]:
    """The keys that are looked up across organizations, and so must come from the node's own."""
    org, key = values["org"], values.get("contact_key")
    match kind:
        case "Organization":
            return {"id": org}
        case "Identifier":
            return {"id": token(org, values["key"])}
        case "Record" if values.get("former"):
            return {"key": former_key(values["id"])}
        case "Record":
            return {"key": record_key(org, values["source_name"], values["external_id"])}
        case "Tombstone":
            return {"id": f"{org}:{values['id'].partition(':')[2]}"}
        case "Contact":
            return {"id": contact_id(org, values["key"])}
        case "Entry":
            return {"source_key": source_key(org, values)}
        case "Note":
            within = space(org, values["agent"], values["scope"], key or values.get("session_key"))
            return {"space": within, "contact_id": key and contact_id(org, key)}
        case "Conversation":
            session = space(org, values["agent"], NoteScope.PER_SESSION, values["session_key"])
            return {"session_space": session, "contact_id": key and contact_id(org, key)}
    return {}


def read(node: Node) -> Any:
    return _adapter(node.kind).validate_python(node.properties)


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(_READ_AS[kind])


@cache
def _times(kind: str) -> list[str]:
    """Validation would take a text for a time, and Neo4j's comparisons would not."""
    hints = get_type_hints(_READ_AS[kind])
    return [field for field, hint in hints.items() if datetime in (hint, *get_args(hint))]
