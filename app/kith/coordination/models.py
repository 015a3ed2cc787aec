"""Intents: work that an agent announces, so that others keep off it or join in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kith.core.errors import Invalid
from kith.core.inputs import Id, Input, JsonObject, Name, Names, Text
from kith.entries.models import TITLE_LENGTH, Entry, EntryType, MemorizeInput


@dataclass(frozen=True, slots=True)
class Intent:
    entry: Entry
    exclusive: bool
    related: bool = False


@dataclass(frozen=True, slots=True)
class Declaration:
    intent: Intent | None
    """None when it was not granted."""
    others: Sequence[Intent]

    @property
    def granted(self) -> bool:
        return self.intent is not None


class DeclareIntentInput(Input):
    title: Annotated[str, Field(max_length=TITLE_LENGTH)] | None = Field(
        None, description="What you are about to do, in at most 500 characters. The default is the content's start."
    )
    content: Text | None = Field(None, description="The details.")
    entity_ids: Annotated[list[Id], Field(max_length=500)] | None = Field(
        None, description="The entities that you will work on."
    )
    entity_fields: JsonObject | None = Field(
        None, description='Whom you will work on, such as {"email": "bo@acme.test"}, resolved as a record would be.'
    )
    user_id: Id | None = Field(None, description="Your application's own id for the person you will work on.")
    exclusive: bool = Field(False, description="Keep other agents from declaring work on them while this is live.")
    session_id: Id | None = Field(None, description="The conversation or run that the work is part of.")
    task_id: Id | None = Field(None, description="The task that the work is part of.")
    project: Name | None = Field(None, description="Its project. Intents on one entity meet whatever their projects.")
    author: Name | None = Field(None, description="The agent that declares it. The default is the caller's own.")

    def entry(self) -> MemorizeInput:
        if not self.entity_ids and self.entity_fields is None and self.user_id is None:
            raise Invalid("Say whom the work is on, by entity ids, fields or a user id.", field="entity_ids")
        return MemorizeInput(type=EntryType.INTENT, **self.model_dump(exclude={"exclusive"}, exclude_none=True))


class OwnIntent(Input):
    id: Id = Field(description="The id of the intent's entry.")
    author: Name | None = Field(None, description="The agent that declared it. The default is the caller's own.")


@dataclass(frozen=True, slots=True)
class Synced:
    created: int
    updated: int
    unchanged: int
    redactions: int


class KnowledgeInput(Input):
    slug: Id = Field(description="Your own lasting name for it, which is the entry's source id.")
    title: Annotated[str, Field(max_length=TITLE_LENGTH)] | None = Field(
        None, description="At most 500 characters. The default is the start of the content."
    )
    content: Text | None = Field(None, description="The text, at most 1,048,576 characters.")
    tags: Names | None = Field(None, description="At most 100. Left out, the entry keeps the tags that it has.")


class SyncKnowledgeInput(Input):
    entries: list[KnowledgeInput] = Field(description="At most 500, unless the server allows more, each slug once.")
    project: Name | None = Field(None, description="The project that they belong to. Each has its own slugs.")
    user_id: Id | None = Field(None, description="Your application's own id for a person whom they are all about.")
    author: Name | None = Field(None, description="The agent that syncs. The default is the caller's own.")

    def batch(self) -> list[MemorizeInput]:
        shared = self.model_dump(exclude={"entries"}, exclude_none=True)
        batch: dict[str, MemorizeInput] = {}
        for index, each in enumerate(self.entries):
            if each.slug in batch:
                raise Invalid("An earlier item has this slug. Give each its own.", field="slug", index=index)
            own = each.model_dump(exclude={"slug"}, exclude_unset=True)
            batch[each.slug] = MemorizeInput(type=EntryType.KNOWLEDGE, source_id=each.slug, **shared, **own)
        return list(batch.values())
