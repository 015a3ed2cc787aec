"""What callers send about entries."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.fields import argument, optional, provided_fields
from kith.core.inputs import parse
from kith.entries import models as entries
from kith.entries.models import TYPES_EXPLAINED, EntryStatus, EntryType

strawberry.enum(EntryType, description=f"What kind of thing an entry says: {TYPES_EXPLAINED}.")
strawberry.enum(
    EntryStatus,
    description="Where an entry stands. LAPSED cannot be set: it is how an active intent reads once its time is up.",
)


@strawberry.input(
    description="An entry to store. It needs a title or content. In an update, an omitted field keeps its value and "
    "null clears it. Names and ids hold at most 500 characters, and texts 1,048,576."
)
class MemorizeInput:
    type: EntryType | None = optional("What kind of thing it says. The default is KNOWLEDGE.")
    title: str | None = optional("At most 500 characters. The default is the start of the content.")
    summary: str | None = optional("A short form of the content.")
    content: str | None = optional("The text. Any part of it can be found by search.")
    tags: list[str] | None = optional("At most 100, compared exactly. They can be searched and filtered on.")
    metadata: JSON | None = optional("Any JSON, nested at most 64 deep. It is kept but not searched.")
    entity_ids: list[ID] | None = optional("Entities that it is about. An unknown id is NOT_FOUND.")
    entity_fields: JSON | None = optional(
        'Whom it is about, such as {"email": "bo@acme.test"}: resolved as a record would be, and made if need be. '
        "A name alone identifies nobody."
    )
    user_id: ID | None = optional("Your application's own id for the person it is about, who is made if need be.")
    source_names: list[str] | None = optional("The systems that it draws on, at most 100.")
    source_id: ID | None = optional(
        "Your own id for it. The same one again, for the same project and user, updates the entry."
    )
    source_type: str | None = optional("What it came from, such as `email` or `commit`.")
    session_id: ID | None = optional("Its conversation or run. Search reads an entry in the light of its neighbours.")
    task_id: ID | None = optional("The task that it belongs to.")
    project: str | None = optional("The project that it belongs to.")
    author: str | None = optional(
        "The agent that writes. The default is the key's agent, X-Kith-Agent or the key's name."
    )
    occurred_at: datetime | None = optional("When it happened. The default is now; without an offset it is UTC.")


@strawberry.input(
    description="Which entries are wanted. All of the given fields must match, before anything is ranked."
)
class EntryFilter:
    types: list[EntryType] | None = optional("Any of these types.")
    statuses: list[EntryStatus] | None = optional("Any of these. The default is all but ARCHIVED and LAPSED.")
    tags: list[str] | None = optional("All of these tags.")
    author: str | None = optional("First written by this agent.")
    entity_id: ID | None = optional("About this entity.")
    user_id: ID | None = optional("About the entity that has this user id.")
    project: str | None = optional("In this project.")
    session_id: ID | None = optional("In this session.")
    task_id: ID | None = optional("For this task.")
    source_id: ID | None = optional("With this source id.")
    source_type: str | None = optional("With this source type.")
    source_name: str | None = optional("With this among its source names.")
    since: datetime | None = optional("Occurred at or after this time.")
    until: datetime | None = optional("Occurred before this time.")


Filter = Annotated[EntryFilter | None, argument("Which entries to consider.")]


def read_filter(value: EntryFilter | None) -> entries.EntryFilter:
    return parse(entries.EntryFilter, provided_fields(value))
