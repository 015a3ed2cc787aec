"""Intents."""

from functools import partial
from typing import Annotated

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.context import Info
from kith.api.graphql.coordination.whom import EntityId, Fields, UserId
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import argument, described, field, model_argument, optional, provided_fields, resolver
from kith.coordination import models as intents
from kith.coordination.expertise import AboutWhom
from kith.coordination.models import OwnIntent
from kith.core.inputs import parse
from kith.entries import models as entries

IntentId = Annotated[ID, model_argument(OwnIntent, "id")]
Author = Annotated[str | None, model_argument(OwnIntent, "author")]
_described = partial(described, intents.DeclareIntentInput)


@strawberry.type(description="Work that an agent has announced.")
class Intent:
    entry: Entry = field("Its entry, which says who, what, on whom and until when.")
    exclusive: bool = field("Whether it keeps other agents from declaring work on its entities.")


@strawberry.type(description="The answer to an agent that announces work.")
class Declaration:
    granted: bool = field("False if another agent holds one of the entities. Then nothing was changed.")
    intent: Intent | None = field("Your intent, if it was granted.")
    others: list[Intent] = field(
        "The other agents' live intents on these entities: exclusive ones first, then the oldest, 100 at most. "
        "A key without `read` is not shown their words."
    )


@strawberry.input(description="Work to announce. It needs a title or content, and at least one entity.")
class DeclareIntentInput:
    title: str | None = optional(_described("title"))
    content: str | None = optional(_described("content"))
    entity_ids: list[ID] | None = optional(_described("entity_ids"))
    entity_fields: JSON | None = optional(_described("entity_fields"))
    user_id: ID | None = optional(_described("user_id"))
    exclusive: bool = strawberry.field(description=_described("exclusive"), default=False)
    session_id: ID | None = optional(_described("session_id"))
    task_id: ID | None = optional(_described("task_id"))
    project: str | None = optional(_described("project"))
    author: str | None = optional(_described("author"))


@strawberry.type
class Query:
    @resolver(
        "The live intents on one entity: exclusive ones first, then the oldest, 100 at most. Needs `read`.",
        list[Intent],
        name="intents",
    )
    async def live_intents(
        self, info: Info, entity_id: EntityId = None, fields: Fields = None, user_id: UserId = None
    ) -> list[intents.Intent]:
        whom = parse(AboutWhom, {"entity_id": entity_id, "fields": fields, "user_id": user_id})
        return await info.context.services.coordination.intents.live(info.context.caller, whom)


@strawberry.type
class Mutation:
    @resolver(
        "Announces work on entities, for an hour unless the server says otherwise, and returns who else is at work on "
        "them. It is granted unless another agent's exclusive intent is live on one of them. Needs `write`.",
        Declaration,
    )
    async def declare_intent(
        self, info: Info, input: Annotated[DeclareIntentInput, argument("The work.")]
    ) -> intents.Declaration:
        wanted = parse(intents.DeclareIntentInput, provided_fields(input))
        return await info.context.services.coordination.intents.declare(info.context.caller, wanted)

    @resolver(
        "Starts the time of your own live intent afresh. It is granted unless another agent now holds one of its "
        "entities. One that has ended or lapsed is CONFLICT. Needs `write`.",
        Declaration,
    )
    async def renew_intent(self, info: Info, id: IntentId, author: Author = None) -> intents.Declaration:
        own = parse(OwnIntent, {"id": id, "author": author})
        return await info.context.services.coordination.intents.renew(info.context.caller, own)

    @resolver("Ends your own intent, which becomes RESOLVED and frees its entities. Needs `write`.", Entry)
    async def end_intent(self, info: Info, id: IntentId, author: Author = None) -> entries.Entry:
        own = parse(OwnIntent, {"id": id, "author": author})
        return await info.context.services.coordination.intents.end(info.context.caller, own)
