"""Entries, in the words that coding agents' prompts use."""

from collections.abc import Mapping
from datetime import datetime
from heapq import merge
from typing import Any

from pydantic import Field

from kith.api.operations import operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Outdated, Response, StoredJson
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Invalid
from kith.core.inputs import Input
from kith.entries.models import EntryFilter, EntryStatus, EntryType, MemorizeInput, SearchInput
from kith.memory.models import MemoryHit

_PROJECT = {"project_root": "project", "project": "project"}


class _Memory(Input):
    body: str | None = None
    title: str | None = None
    summary: str | None = None
    record_type: EntryType | None = None
    tags: list[str] | str | None = None


class _Nested(Input):
    memory: str | _Memory = Field(description="The text to remember, or an object. Top-level arguments win over it.")
    tags: list[str] | str | None = Field(None, description="A list, or a comma-separated string.")
    project_root: str | None = Field(None, description="The project's label, such as its path. It is never opened.")


class _OneType(Input):
    record_type: EntryType | None = Field(None, description="Only this type.")


class _Named(Response):
    memory_id: str = Field(validation_alias="id")
    title: str
    record_type: EntryType = Field(validation_alias="type")
    session_id: str | None
    task_id: str | None


class Recorded(_Named):
    recorded: bool = True
    redactions: int = Field(description="How many sensitive numbers were replaced in it.")


class Record(_Named):
    body: str | None = Field(validation_alias="content")
    summary: str | None
    tags: list[str]
    metadata: StoredJson
    source_id: str | None
    source_type: str | None
    project: str | None
    author: str
    status: EntryStatus
    created_at: datetime
    score: float = 0
    excerpt: str = ""
    outdated: Outdated | None = None

    @classmethod
    def found(cls, hit: MemoryHit) -> "Record":
        outdated = hit.outdated and Outdated.of(hit.outdated)
        return cls.of(hit.entry, score=hit.score, excerpt=hit.excerpt, outdated=outdated)


class Records(Response):
    query: str
    count: int
    records: list[Record] = Field(description="Best first.")


def _flattened(sent: Mapping[str, Any]) -> dict[str, Any]:
    memory = sent.get("memory")
    if not isinstance(memory, str | dict | None):
        raise Invalid("`memory` must be a string or an object.", field="memory")
    inner = {"body": memory} if isinstance(memory, str) else memory or {}
    flat = {name: value for name, value in (*inner.items(), *sent.items()) if value is not None and name != "memory"}
    if isinstance(flat.get("tags"), str):
        flat["tags"] = [tag for tag in flat["tags"].split(",") if tag.strip()]
    return flat


def _spellings(project: str | None) -> list[str | None]:
    """A folder's path with and without its last separator."""
    separator = next((each for each in "/\\" if each in (project or "")), None)
    bare = (project or "").rstrip("/\\")
    return list(dict.fromkeys([project, bare, bare + separator])) if separator and bare else [project]


@operation(
    Permission.WRITE,
    "Record a decision, finding or other lasting fact about the work, so that later sessions and other agents find "
    "it. Write it so that it stands alone. The same `source_id` again updates the record.",
    ArgumentAliases(
        {"body": "content", "record_type": "type", **_PROJECT},
        without=["entity_ids", "entity_fields", "source_names", "occurred_at"],
        defaults={"type": EntryType.DECISION},
        shown=_Nested,
        unpack=_flattened,
    ),
)
async def ck_memory_record(services: Services, caller: Caller, given: MemorizeInput) -> Recorded:
    return Recorded.of((await services.memorizing.memorize(caller, given)).entry)


@operation(
    Permission.READ,
    "Search the recorded decisions, findings and other facts by words and meaning, best first. Use it before you "
    "start a task or repeat an investigation.",
    ArgumentAliases(
        {"top_k": "limit", "record_type": "types", **_PROJECT},
        without=["filter", "entity_id", "source_name"],
        defaults={"limit": 5},
        shown=_OneType,
    ),
)
async def ck_memory_search(services: Services, caller: Caller, asked: SearchInput, wanted: EntryFilter) -> Records:
    filters = [wanted.model_copy(update={"project": each}) for each in _spellings(wanted.project)]
    found = [await services.search.entries(caller, asked.model_copy(update={"filter": each})) for each in filters]
    hits = list(merge(*found, key=lambda hit: -hit.relevance))[: asked.limit]
    size = sum(len(hit.shown.text) for hit in hits)
    records = await compute(size, lambda: list(map(Record.found, hits)))
    return Records(query=asked.query, count=len(hits), records=records)
