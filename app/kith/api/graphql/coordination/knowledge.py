"""Knowledge sync."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.fields import described, field, model_argument, optional, provided_fields, resolver
from kith.coordination import models as knowledge
from kith.coordination.models import SyncKnowledgeInput
from kith.core.inputs import parse, parse_each


@strawberry.input(description="One piece of knowledge. It needs a title or content.")
class KnowledgeInput:
    slug: ID = field(described(knowledge.KnowledgeInput, "slug"))
    title: str | None = optional(described(knowledge.KnowledgeInput, "title"))
    content: str | None = optional(described(knowledge.KnowledgeInput, "content"))
    tags: list[str] | None = optional(described(knowledge.KnowledgeInput, "tags"))


@strawberry.type(description="What a sync did.")
class Synced:
    created: int = field("How many slugs were new.")
    updated: int = field("How many entries changed. Each keeps its earlier wording as a revision.")
    unchanged: int = field("How many already said the same.")
    redactions: int = field("How many sensitive numbers were replaced in them all.")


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
        entries: Annotated[list[KnowledgeInput], model_argument(SyncKnowledgeInput, "entries")],
        project: Annotated[str | None, model_argument(SyncKnowledgeInput, "project")] = None,
        user_id: Annotated[ID | None, model_argument(SyncKnowledgeInput, "user_id")] = None,
        author: Annotated[str | None, model_argument(SyncKnowledgeInput, "author")] = None,
    ) -> knowledge.Synced:
        items = parse_each(knowledge.KnowledgeInput, map(provided_fields, entries))
        wanted = parse(SyncKnowledgeInput, {"entries": items, "project": project, "user_id": user_id, "author": author})
        return await info.context.services.coordination.knowledge.sync(info.context.caller, wanted)
