"""An entry, and its history."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, cast

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.agents import Agent, Named
from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entries import inputs  # noqa: F401  (it describes the enums and the input types)
from kith.api.graphql.fields import field
from kith.api.graphql.mentions import mentions_in
from kith.api.graphql.node import Node
from kith.api.graphql.relations import computed, related, related_page
from kith.api.http.bodies import decode
from kith.core.inputs import Input, Moment, parse
from kith.core.pagination import Slice
from kith.entries import models as entries
from kith.entries.indexing import text_of
from kith.entries.models import EntryFilter, EntryStatus, EntryType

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
    metadata = computed(
        "The JSON that was stored with it.", JSON | None, lambda entry: entry.metadata and decode(entry.metadata)
    )
    author = computed("The agent that first wrote it.", Agent, lambda entry: Named(entry.author))
    entities = related(
        "Whom it is about, oldest entity first.",
        list[Annotated["Entity", strawberry.lazy("kith.api.graphql.entities.entities")]],
        lambda services: services.entities.of_entries,
    )
    superseded_by = related(
        "The entry that replaces it, if one was named.",
        "Entry | None",
        lambda services: services.entries.by_ids,
        by="replaced_by",
    )
    revisions = related_page(
        "Its earlier wordings, newest first.",
        Connection[Revision],
        lambda services: services.entries.revisions,
        lambda services: services.entries.revision_counts,
    )
    status_history = related(
        "Each status that it has had, oldest first.",
        list[StatusChange],
        lambda services: services.entries.status_history,
    )


@strawberry.type(description="Something that an agent decided or found out. The whole organization can read it.")
class Entry(_EntryFields, Node):
    as_of = computed(
        "The past time that it was read for, if any. A normalized cache must not take it for today's entry then.",
        datetime | None,
        lambda entry: getattr(entry, "as_of", None),
    )
    by_mention = computed(
        "Whether this `recall` has it only because it mentions the entity.",
        bool,
        lambda entry: getattr(entry, "by_mention", False),
    )
    mentions = mentions_in(text_of)


@strawberry.type(
    description="An entry's own fields as they once were. Its relations are today's. It has a type and an id of its "
    "own, so that a client's cache never takes it for the entry."
)
class EntryVersion(_EntryFields):
    id = computed("The revision's id.", ID, lambda version: version.revision_id)
    entry_id = computed("The entry's id.", ID, lambda version: version.id)


class _Past(Input):
    as_of: Moment | None


@dataclass(frozen=True)
class _Recalled:
    entry: entries.Entry
    as_of: datetime | None
    by_mention: bool

    def __getattr__(self, name: str) -> Any:
        return getattr(self.entry, name)


async def entries_of(
    info: Info,
    entity_id: str | None,
    wanted: EntryFilter,
    first: int,
    after: str | None,
    as_of: datetime | None,
    mentions: bool = False,
) -> Listing[entries.Entry]:
    """One page of an entity's entries. With no entity there are none."""
    context, service, key = info.context, info.context.services.entries, entity_id or ""
    past, window = parse(_Past, {"as_of": as_of}).as_of, context.window(first, after)
    also = await context.services.mentions.entries(context.caller, entity_id, wanted, past) if mentions else ()
    page = await context.load(service.of_entities, key, wanted, window, past, also)
    if page and (past or also):
        page = replace(page, nodes=[cast(entries.Entry, _Recalled(e, past, e.id in also)) for e in page.nodes])
    return Listing(page or Slice(), lambda: context.load(service.counts_of_entities, key, wanted, past, also))
