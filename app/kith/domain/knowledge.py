"""Knowledge that is kept elsewhere, and copied into entries by slug."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kith.domain.entries import TITLE_LENGTH, EntryType, MemorizeInput
from kith.domain.errors import Invalid
from kith.domain.inputs import Id, Input, Name, Names, Text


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
