"""Intents."""

from typing import Annotated

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import argument, input_type
from kith.coordination import models as intents
from kith.coordination.expertise import AboutWhom
from kith.coordination.models import OwnIntent
from kith.entries import models as entries

Work = Annotated[intents.DeclareIntentInput, argument("The work.")]


@strawberry.type(description="Work that an agent has announced.")
class Intent:
    entry: Entry = field("Its entry, which says who, what, on whom and until when.")
    exclusive: bool = field("Whether it keeps other agents from declaring work on its entities.")
    related: bool = field("Whether it is on the employer or the people of your entities. Then it only warns.")


@strawberry.type(description="The answer to an agent that announces work.")
class Declaration:
    granted: bool = field("False if another agent holds one of the entities. Then nothing was changed.")
    intent: Intent | None = field("Your intent, if it was granted.")
    others: list[Intent] = field(
        "The other agents' live intents on these entities: exclusive ones first, then the oldest, 100 at most. "
        "A key without `read` is not shown their words."
    )


input_type(intents.DeclareIntentInput, "Work to announce. It needs a title or content, and at least one entity.")


@strawberry.type
class Query:
    @resolver(
        "The live intents on one entity: exclusive ones first, then the oldest, 100 at most. Needs `read`.",
        list[Intent],
        name="intents",
    )
    async def live_intents(self, info: Info, whom: AboutWhom) -> list[intents.Intent]:
        return await info.context.services.coordination.intents.live(info.context.caller, whom)


@strawberry.type
class Mutation:
    @resolver(
        "Announces work on entities, for an hour unless the server says otherwise, and returns who else is at work on "
        "them. It is granted unless another agent's exclusive intent is live on one of them. Needs `write`.",
        Declaration,
    )
    async def declare_intent(self, info: Info, input: Work) -> intents.Declaration:
        return await info.context.services.coordination.intents.declare(info.context.caller, input)

    @resolver(
        "Starts the time of your own live intent afresh. It is granted unless another agent now holds one of its "
        "entities. One that has ended or lapsed is CONFLICT. Needs `write`.",
        Declaration,
    )
    async def renew_intent(self, info: Info, own: OwnIntent) -> intents.Declaration:
        return await info.context.services.coordination.intents.renew(info.context.caller, own)

    @resolver("Ends your own intent, which becomes RESOLVED and frees its entities. Needs `write`.", Entry)
    async def end_intent(self, info: Info, own: OwnIntent) -> entries.Entry:
        return await info.context.services.coordination.intents.end(info.context.caller, own)
