"""An entry, and its history."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import strawberry
from strawberry import ID, Parent
from strawberry.scalars import JSON

from kith.api.graphql.agents import Agent, Named
from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entries.inputs import EntryFilter, read_filter
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.http.bodies import decode
from kith.core.inputs import Input, Moment, parse
from kith.core.pagination import Slice
from kith.entities import models as entities
from kith.entries import models as entries
from kith.entries.models import EntryStatus, EntryType

if TYPE_CHECKING:
    from kith.api.graphql.entities.entities import Entity


@strawberry.type(description="A status that an entry was given.")
class StatusChange:
    status: EntryStatus = field("The status.")
    by: str = field("The agent or key that gave it.")
    at: datetime = field("When.")


@strawberry.type(description="An earlier wording of an entry.")
class Revision:
    id: ID = field("Its id.")
    entry: "EntryVersion" = field("The entry as it was.")
    replaced_at: datetime = field("When this wording was replaced.")
    replaced_by: str = field("The agent or key that replaced it.")


@strawberry.type
class _EntryFields:
    type: EntryType = field("What kind of thing it says.")
    status: EntryStatus = field("Where it stands.")
    title: str = field("Its title, which is empty once it is purged.")
    summary: str | None = field("A short form of the content.")
    content: str | None = field("The text.")
    tags: list[str] = field("Its tags.")
    source_names: list[str] = field("The systems that it draws on.")
    source_id: ID | None = field("The writer's own id for it.")
    source_type: str | None = field("What it came from.")
    session_id: ID | None = field("Its conversation or run.")
    task_id: ID | None = field("The task that it belongs to.")
    project: str | None = field("The project that it belongs to.")
    redactions: int = field("How many sensitive numbers were replaced in it.")
    purged: bool = field("Whether its words were removed for good.")
    occurred_at: datetime = field("When it happened.")
    created_at: datetime = field("When it was first stored.")
    updated_at: datetime = field("When its wording or status last changed.")
    updated_by: str = field("The agent or key that made that change.")
    lapses_at: datetime | None = field("For an intent, when it lapses.")

    @resolver("The JSON that was stored with it.", JSON | None)
    @staticmethod
    def metadata(entry: Parent[entries.Entry]) -> Any:
        return entry.metadata and decode(entry.metadata)

    @resolver("The agent that first wrote it.", Agent)
    @staticmethod
    def author(entry: Parent[entries.Entry]) -> Named:
        return Named(entry.author)

    @resolver(
        "Whom it is about, oldest entity first.",
        list[Annotated["Entity", strawberry.lazy("kith.api.graphql.entities.entities")]],
        name="entities",
    )
    @staticmethod
    async def linked(entry: Parent[entries.Entry], info: Info) -> list[entities.Entity]:
        return await info.context.load(info.context.services.entities.of_entries, entry.id) or []

    @resolver("The entry that replaces it, if one was named.", "Entry | None")
    @staticmethod
    async def superseded_by(entry: Parent[entries.Entry], info: Info) -> entries.Entry | None:
        if entry.replaced_by is None:
            return None
        return await info.context.load(info.context.services.entries.by_ids, entry.replaced_by)

    @resolver("Its earlier wordings, newest first.", Connection[Revision])
    @staticmethod
    async def revisions(
        entry: Parent[entries.Entry], info: Info, first: First = 20, after: After = None
    ) -> Listing[entries.Revision]:
        context, service = info.context, info.context.services.entries
        page = await context.load(service.revisions, entry.id, context.window(first, after))
        return Listing(page or Slice(), lambda: context.load(service.revision_counts, entry.id))

    @resolver("Each status that it has had, oldest first.", list[StatusChange])
    @staticmethod
    async def status_history(entry: Parent[entries.Entry], info: Info) -> list[entries.StatusChange]:
        return await info.context.load(info.context.services.entries.status_history, entry.id) or []


@strawberry.type(description="Something that an agent decided or found out. The whole organization can read it.")
class Entry(_EntryFields):
    id: ID = field("Its id.")


@strawberry.type(
    description="An entry's own fields as they once were. Its relations are today's. It has a type and an id of its "
    "own, so that a client's cache never takes it for the entry."
)
class EntryVersion(_EntryFields):
    @resolver("The revision's id.")
    @staticmethod
    def id(version: Parent[entries.EntryVersion]) -> ID:
        return ID(version.revision_id)

    @resolver("The entry's id.")
    @staticmethod
    def entry_id(version: Parent[entries.EntryVersion]) -> ID:
        return ID(version.id)


class _Past(Input):
    as_of: Moment | None


async def entries_of(
    info: Info, entity_id: str | None, filter: EntryFilter | None, first: int, after: str | None, as_of: datetime | None
) -> Listing[entries.Entry]:
    """One page of an entity's entries. With no entity there are none."""
    context, service, key = info.context, info.context.services.entries, entity_id or ""
    wanted, past = read_filter(filter), parse(_Past, {"as_of": as_of}).as_of
    page = await context.load(service.of_entities, key, wanted, context.window(first, after), past)
    return Listing(page or Slice(), lambda: context.load(service.counts_of_entities, key, wanted, past))
