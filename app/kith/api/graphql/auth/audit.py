"""The audit log."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.graphql.inputs import argument, input_type
from kith.api.graphql.relations import computed
from kith.api.http.bodies import decode
from kith.auth import models as audit


@strawberry.type(description="That something was forgotten, corrected or merged. It holds no words and no contact key.")
class AuditEvent:
    id: ID = field("Its id.")
    action: str = field("What was done, such as `wipe_contact`.")
    by: str = field("The key's name, or the agent that it is bound to. It is `kith` for what Kith or a command did.")
    claimed_agent: str | None = field("The agent that an unbound key named in `X-Kith-Agent`, which nothing verifies.")
    key_id: ID | None = field("The key that was used.")
    subject_id: ID | None = field("The id of what it was done to, or an agent's name.")
    at: datetime = field("When.")
    counts = computed(
        "How many things of each kind it touched, where everyone may know that.",
        JSON,
        lambda event: decode(event.counts),
    )


input_type(audit.AuditFilter, "Which events are wanted. All of the given fields must match.")

Filter = Annotated[audit.AuditFilter, argument("Which events to list.")]


@strawberry.type
class Query:
    @resolver("The audit log, newest first. Needs `manage`.", Connection[AuditEvent])
    async def audit_log(
        self, info: Info, filter: Filter, first: First = 20, after: After = None
    ) -> Listing[audit.AuditEvent]:
        return await info.context.listing(info.context.services.audit, filter, first, after)

    @resolver("The actions that the audit log holds, in alphabetical order. Needs `manage`.")
    async def audit_actions(self, info: Info) -> list[str]:
        return await info.context.services.audit.actions(info.context.caller)
