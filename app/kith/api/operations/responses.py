"""Entries in plain JSON, and what other results are made of."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from kith.api.http.bodies import decode
from kith.application import Services
from kith.core.caller import Caller
from kith.entries import models as entries
from kith.entries.models import EntryStatus, EntryType

StoredJson = Annotated[Any, BeforeValidator(lambda text: text and decode(text))]


class Response(BaseModel):
    model_config = ConfigDict(from_attributes=True, json_schema_serialization_defaults_required=True, defer_build=True)

    @classmethod
    def of(cls, value: object, **related: object) -> Self:
        """The attributes of a domain value that this form shows, and what was fetched beside it."""
        form = cls.model_validate(value)
        for name, fetched in related.items():
            setattr(form, name, fetched)
        return form


class Paged(Response):
    has_next_page: bool
    end_cursor: str | None = Field(description="Send it as `after` for the next page.")


class Entry(Response):
    """Something that an agent decided or found out."""

    id: str
    entry_type: EntryType = Field(validation_alias="type")
    slug: str | None = Field(validation_alias="source_id", description="The writer's own id for it.")
    title: str
    summary: str | None
    content: str | None
    author: str
    status: EntryStatus
    linked_entities: list[str] = Field([], description="The ids of the entities that it is about.")
    superseded_by: str | None = Field(validation_alias="replaced_by")
    tags: list[str]
    metadata: StoredJson
    source_names: list[str]
    source_type: str | None
    session_id: str | None
    task_id: str | None
    project: str | None
    redactions: int = Field(description="How many sensitive numbers were replaced in it.")
    occurred_at: datetime
    created_at: datetime
    updated_at: datetime
    lapses_at: datetime | None = Field(description="For an intent, when it lapses.")


class Hit(Entry):
    """An entry that a search found."""

    score: float = Field(0, description="Higher is better. It only compares the hits of one search.")


async def links(services: Services, caller: Caller, found: Iterable[entries.Entry]) -> dict[str, list[str]]:
    """The ids of each entry's entities, in one statement for them all."""
    ids = [entry.id for entry in found]
    linked = await services.entities.of_entries(caller, ids) if ids else {}
    return {entry_id: [entity.id for entity in linked.get(entry_id, ())] for entry_id in ids}


async def shown(services: Services, caller: Caller, *found: entries.Entry) -> list[Entry]:
    linked = await links(services, caller, found)
    return [Entry.of(entry, linked_entities=linked[entry.id]) for entry in found]
