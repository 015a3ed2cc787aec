"""The operations on entries that both REST and MCP offer."""

from pydantic import Field

from kith.api.operations import Paging, operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Entry, Hit, Paged, Response, links, shown
from kith.application import Services
from kith.coordination.models import SyncKnowledgeInput
from kith.core.caller import Caller, Permission
from kith.core.inputs import Input, JsonObject, Moment, Name
from kith.core.pagination import Slice, Window
from kith.entities.models import ResolveInput, Whom
from kith.entries.models import TYPES_EXPLAINED, EntryFilter, EntryType, MemorizeInput, StatusInput
from kith.memory.models import SearchMemoryInput
from kith.relations.mentions import MENTIONS

RECALLED = 50
"""How many of an entity's entries come without asking for more."""


class _OneType(Input):
    entry_type: EntryType | None = Field(None, description=f"Only this type. The types are {TYPES_EXPLAINED}.")


class RecallInput(Input):
    fields: JsonObject | None = Field(
        None, description='Instead of an id, what you know of them, such as {"email": "bo@acme.test"}.'
    )
    as_of: Moment | None = Field(None, description="Read the entries as they stood at this time.")
    mentions: bool = Field(False, description=MENTIONS)


class _InProject(Input):
    project: Name | None = Field(None, description="Return only this project's entries.")


class Recalled(Paged):
    entries: list[Entry] = Field([], description="Newest first.")
    by_mention: list[str] = Field([], description="The ids of those that only mention them.")


class Found(Response):
    entries: list[Hit] = Field(description="Best first.")


class Resolved(Recalled):
    entity_id: str = ""
    confidence: float = Field(0, description="From 0 to 1: how sure it is that the record belongs to this entity.")
    is_new: bool = Field(False, description="Whether the entity was made for this record.")
    redactions: int = Field(0, description="How many sensitive numbers were replaced in the record's data.")


class Synced(Response):
    created: int
    updated: int
    unchanged: int
    redactions: int = Field(description="How many sensitive numbers were replaced in them all.")


@operation(
    Permission.WRITE,
    "Store something that you decided or found out, for every agent in the organization to find. Say whom it is "
    "about, so that it comes back when they do. Card numbers and other secrets are replaced before it is stored.",
    ArgumentAliases({"entry_type": "type", "slug": "source_id"}, asked=["entry_type", "title"]),
)
async def memorize(services: Services, caller: Caller, given: MemorizeInput) -> Entry:
    stored = await services.memorizing.memorize(caller, given)
    if stored.created and not (stored.repeated or given.entity_ids or given.entity_fields or given.user_id):
        return Entry.of(stored.entry)
    return (await shown(services, caller, stored.entry))[0]


@operation(
    Permission.READ,
    "List what agents have recorded about one person or organization, newest first. Name them by `entity_id`, by "
    "`user_id` or by `fields`. An unknown one has no entries.",
    ArgumentAliases({"entry_type": "types"}, defaults={"limit": RECALLED}, shown=_OneType),
)
async def recall(
    services: Services, caller: Caller, wanted: EntryFilter, asked: RecallInput, paging: Paging
) -> Recalled:
    whom = Whom(entity_id=wanted.entity_id, fields=asked.fields)
    entity_id = await services.entries.subject(caller, whom, wanted) or ""
    rest = wanted.model_copy(update={"entity_id": None})
    also = await services.mentions.entries(caller, entity_id, rest, asked.as_of) if asked.mentions else ()
    pages = await services.entries.of_entities(caller, [entity_id], rest, paging.window(services), asked.as_of, also)
    page = pages.get(entity_id, Slice())
    mentioning = [entry.id for entry in page.nodes if entry.id in also]
    return Recalled.of(page, entries=await shown(services, caller, *page.nodes), by_mention=mentioning)


@operation(
    Permission.READ,
    "Search the organization's entries, notes and pages by words and meaning, best first. Name a person to search "
    "what is remembered of them, their conversations too. Use it before you research or decide something.",
    ArgumentAliases({"q": "query", "entry_type": "types"}, without=["filter", "fields"], shown=_OneType),
)
async def search_memory(services: Services, caller: Caller, wanted: EntryFilter, asked: SearchMemoryInput) -> Found:
    hits = await services.search.memories(caller, asked.model_copy(update={"filter": wanted}))
    linked = await links(services, caller, (hit.entry for hit in hits if hit.entry))
    return Found(entries=[Hit.found(hit, linked.get(hit.memory.id, [])) for hit in hits])


@operation(
    Permission.WRITE,
    "File one system's record under the person or organization that it describes, and get what agents have recorded "
    "about them. `source_name` is the system, such as `crm`; `external_id` is its id for the record; `data` holds "
    "fields such as email, phone, name and company. The same source and id again updates the record.",
)
async def resolve_with_memory(services: Services, caller: Caller, record: ResolveInput, scope: _InProject) -> Resolved:
    filed = await services.entities.resolve(caller, record)
    entity_id, wanted = filed.entity.id, EntryFilter(project=scope.project)
    pages = await services.entries.of_entities(caller, [entity_id], wanted, Window(RECALLED), None)
    page = pages.get(entity_id, Slice())
    entries = await shown(services, caller, *page.nodes)
    told = {"confidence": filed.confidence, "is_new": filed.is_new, "redactions": filed.redactions}
    return Resolved.of(page, entries=entries, entity_id=entity_id, **told)


@operation(
    Permission.WRITE,
    "Create or update a knowledge entry for each slug, all or nothing. Use it to keep documents that live elsewhere "
    "searchable. Entries that are not listed are left alone.",
)
async def sync_knowledge(services: Services, caller: Caller, given: SyncKnowledgeInput) -> Synced:
    return Synced.of(await services.coordination.knowledge.sync(caller, given))


@operation(
    Permission.WRITE,
    "Mark an entry as superseded, resolved, archived or active again. Archived entries are left out of recall and "
    "search, and a superseded one ranks below its replacement. Nothing is deleted.",
)
async def set_entry_status(services: Services, caller: Caller, wanted: StatusInput) -> Entry:
    return (await shown(services, caller, await services.statuses.set(caller, wanted)))[0]
