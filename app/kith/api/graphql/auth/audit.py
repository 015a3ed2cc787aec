"""The audit log."""

from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import ID, Parent
from strawberry.scalars import JSON

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, argument, field, optional, provided_fields, resolver
from kith.api.http.bodies import decode
from kith.auth import models as audit
from kith.core.inputs import parse


@strawberry.type(description="That something was forgotten, corrected or merged. It holds no words and no contact key.")
class AuditEvent:
    id: ID = field("Its id.")
    action: str = field("What was done, such as `wipe_contact`.")
    by: str = field("The key's name, or the agent that it is bound to. It is `kith` for retention and for commands.")
    claimed_agent: str | None = field("The agent that an unbound key named in `X-Kith-Agent`, which nothing verifies.")
    key_id: ID | None = field("The key that was used.")
    subject_id: ID | None = field("The id of what it was done to, or an agent's name.")
    at: datetime = field("When.")

    @resolver("How many things of each kind it touched, where everyone may know that.", JSON)
    @staticmethod
    def counts(event: Parent[audit.AuditEvent]) -> Any:
        return decode(event.counts)


@strawberry.input(description="Which events are wanted. All of the given fields must match.")
class AuditFilter:
    action: str | None = optional("This action.")
    by: str | None = optional("By the key with this name, or bound to this agent.")
    claimed_agent: str | None = optional("By an unbound key that named this agent.")
    subject_id: ID | None = optional("Done to this.")
    since: datetime | None = optional("At or after this time.")
    until: datetime | None = optional("Before this time.")


@strawberry.type
class Query:
    @resolver("The audit log, newest first. Needs `manage`.", Connection[AuditEvent])
    async def audit_log(
        self,
        info: Info,
        filter: Annotated[AuditFilter | None, argument("Which events to list.")] = None,
        first: First = 20,
        after: After = None,
    ) -> Listing[audit.AuditEvent]:
        context, service, wanted = (
            info.context,
            info.context.services.audit,
            parse(audit.AuditFilter, provided_fields(filter)),
        )
        page = await service.page(context.caller, wanted, context.window(first, after))
        return Listing(page, lambda: service.count(context.caller, wanted))
