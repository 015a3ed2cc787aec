"""Knowledge sync."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.domain import knowledge
from kith.domain.inputs import parse, parse_each
from kith.domain.knowledge import SyncKnowledgeInput
from kith.graphql.context import Info
from kith.graphql.described import argument, described
from kith.graphql.fields import given, optional, resolver, shown


@strawberry.input(description="One piece of knowledge. It needs a title or content.")
class KnowledgeInput:
    slug: ID = shown(described(knowledge.KnowledgeInput, "slug"))
    title: str | None = optional(described(knowledge.KnowledgeInput, "title"))
    content: str | None = optional(described(knowledge.KnowledgeInput, "content"))
    tags: list[str] | None = optional(described(knowledge.KnowledgeInput, "tags"))


@strawberry.type(description="What a sync did.")
class Synced:
    created: int = shown("How many slugs were new.")
    updated: int = shown("How many entries changed. Each keeps its earlier wording as a revision.")
    unchanged: int = shown("How many already said the same.")
    redactions: int = shown("How many sensitive numbers were replaced in them all.")


@strawberry.type
class Mutation:
    @resolver(
        "Creates or updates a knowledge entry for each slug, all or nothing. Other entries are left alone. "
        "Needs `write`.",
        Synced,
    )
    async def sync_knowledge(
        self,
        info: Info,
        entries: Annotated[list[KnowledgeInput], argument(SyncKnowledgeInput, "entries")],
        project: Annotated[str | None, argument(SyncKnowledgeInput, "project")] = None,
        user_id: Annotated[ID | None, argument(SyncKnowledgeInput, "user_id")] = None,
        author: Annotated[str | None, argument(SyncKnowledgeInput, "author")] = None,
    ) -> knowledge.Synced:
        items = parse_each(knowledge.KnowledgeInput, map(given, entries))
        wanted = parse(SyncKnowledgeInput, {"entries": items, "project": project, "user_id": user_id, "author": author})
        return await info.context.services.coordination.knowledge.sync(info.context.caller, wanted)
