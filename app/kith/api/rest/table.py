"""The routes, and the operation behind each."""

from dataclasses import dataclass, replace

from kith.api.operations import Operation, entries, relations
from kith.api.operations.arguments import ArgumentAliases


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    operation: Operation
    """Its arguments come from the query of a GET and from the body otherwise, apart from the path's `{id}`."""


_MEMORIZE = ArgumentAliases({"entry_type": "type", "slug": "source_id", "linked_entities": "entity_ids"})
_BY_ENTITY = replace(
    entries.recall.arguments.aliases, names={"id": "entity_id", "entry_type": "types"}, without=["fields"]
)
_recall = replace(
    entries.recall.spelled(_BY_ENTITY),
    description="List what agents have recorded about one entity, newest first. An unknown one has no entries.",
)

ENDPOINTS = (
    Endpoint("POST", "/v1/memory", entries.memorize.spelled(_MEMORIZE)),
    Endpoint("GET", "/v1/memory/by-entity/{id}", _recall),
    Endpoint("GET", "/v1/memory/search", entries.search_memory),
    Endpoint("POST", "/v1/memory/sync", entries.sync_knowledge),
    Endpoint("PUT", "/v1/memory/{id}", entries.set_entry_status),
    Endpoint("POST", "/v1/resolve", entries.resolve_with_memory),
    Endpoint("POST", "/v1/relations", relations.relate),
    Endpoint("GET", "/v1/relations", relations.list_relations),
    Endpoint("PUT", "/v1/relations/{id}/end", relations.end_relation),
)
