"""Entries in plain JSON, and what other results are made of."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from kith.api.http.bodies import decode
from kith.application import Services
from kith.core.caller import Caller
from kith.entries import models as entries
from kith.entries.drafts import default_title
from kith.entries.models import EntryStatus, EntryType
from kith.memory.models import MemoryHit, MemoryKind
from kith.ml.noticing import Speaker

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


class Outdated(Response):
    """Says that a later statement has replaced a memory."""

    by: str = Field(description="The id of that statement's entry, note or turn.")
    since: datetime


class Hit(Entry):
    """A memory that a search found. A note, a turn or a page has an entry's fields too, as far as they apply."""

    entry_type: EntryType | MemoryKind = Field(validation_alias="type")  # type: ignore[assignment]
    kind: MemoryKind = MemoryKind.ENTRY
    excerpt: str = Field("", description="The sentences that matched.")
    source: str = Field("", description="Such as a source id, a conversation's id, or a page's folder and key.")
    speaker: Speaker | None = Field(None, description="For a turn, who said it.")
    relevance: float = Field(0, description="From 0 to 1: how likely it is to bear on the question.")
    score: float = Field(0, description="Higher is better. It only compares the hits of one search.")
    outdated: Outdated | None = None
    mention: bool = Field(False, description="Whether it only mentions whom the search names.")
    via: str | None = Field(None, description="The relations that lead to it from whom the question names.")

    @classmethod
    def found(cls, hit: MemoryHit, linked_entities: list[str]) -> Self:
        its, memory = hit.shown, hit.memory
        times = dict.fromkeys(("occurred_at", "created_at", "updated_at"), its.occurred_at)
        entry = hit.entry or entries.Entry(
            memory.id, EntryType.KNOWLEDGE, EntryStatus.ACTIVE, default_title(its.text), its.agent,
            updated_by=its.agent, content=its.text, **times,  # type: ignore[arg-type]
        )  # fmt: skip
        ranked = {name: getattr(hit, name) for name in ("score", "relevance", "excerpt", "mention", "via")}
        named = {"kind": its.kind, "source": hit.source, "entry_type": entry.type if hit.entry else its.kind}
        speaker, outdated = getattr(memory, "speaker", None), hit.outdated and Outdated.of(hit.outdated)
        return cls.of(entry, linked_entities=linked_entities, speaker=speaker, outdated=outdated, **ranked, **named)


async def links(services: Services, caller: Caller, found: Iterable[entries.Entry]) -> dict[str, list[str]]:
    """The ids of each entry's entities, in one statement for them all."""
    ids = [entry.id for entry in found]
    linked = await services.entities.of_entries(caller, ids) if ids else {}
    return {entry_id: [entity.id for entity in linked.get(entry_id, ())] for entry_id in ids}


async def shown(services: Services, caller: Caller, *found: entries.Entry) -> list[Entry]:
    linked = await links(services, caller, found)
    return [Entry.of(entry, linked_entities=linked[entry.id]) for entry in found]
