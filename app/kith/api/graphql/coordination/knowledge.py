"""Knowledge sync."""

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import input_type
from kith.coordination import models as knowledge

input_type(knowledge.KnowledgeInput, "One piece of knowledge. It needs a title or content.")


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
    async def sync_knowledge(self, info: Info, wanted: knowledge.SyncKnowledgeInput) -> knowledge.Synced:
        return await info.context.services.coordination.knowledge.sync(info.context.caller, wanted)
