"""The calls that reach across everything held on one person."""

from typing import Annotated, Any

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.privacy.types import SCRUB_DUE, Erasure
from kith.core.inputs import parse
from kith.privacy import models as people
from kith.privacy.models import EraseInput, Person

_KEY = "The person's phone number or email address as people type it, or another handle."
_USER = "The person's user id."
DryRun = Annotated[bool, argument(EraseInput.model_fields["dry_run"].description)]
Fingerprint = Annotated[ID | None, argument(EraseInput.model_fields["fingerprint"].description)]


@strawberry.type
class Query:
    @resolver(
        "Everything held on one person that the caller may read, as JSON. The audit log records the export. "
        "Needs `read`, `records` and `manage`.",
        JSON,
    )
    @arguments(contact_key=_KEY, user_id=_USER)
    async def export_person(self, info: Info, person: Person) -> dict[str, Any]:
        return await info.context.services.erasing.export(info.context.caller, person)

    @resolver(f"{SCRUB_DUE} Needs `manage`.")
    async def scrub_due(self, info: Info) -> bool:
        return await info.context.services.notebooks.forgetting.scrub_due(info.context.caller)


@strawberry.type
class Mutation:
    @resolver(
        "Erases an entity: its records, the entries and pages that are about it alone, its conversations and every "
        "agent's notes. Its identifiers and name are blanked in the texts that stay. This cannot be undone. Needs "
        "`manage`.",
        Erasure,
    )
    async def erase_entity(
        self,
        info: Info,
        id: Annotated[ID, argument("Its id.")],
        dry_run: DryRun = False,
        fingerprint: Fingerprint = None,
    ) -> people.Erasure:
        wanted = parse(EraseInput, {"entity_id": id, "dry_run": dry_run, "fingerprint": fingerprint})
        return await info.context.services.erasing.erase(info.context.caller, wanted)

    @resolver(
        "Erases a person by contact key or user id, with their entity if exactly one person's records hold that key. "
        "This cannot be undone. Needs `manage`.",
        Erasure,
    )
    @arguments(without=["entity_id"], contact_key=_KEY, user_id=_USER)
    async def erase_person(self, info: Info, wanted: EraseInput) -> people.Erasure:
        return await info.context.services.erasing.erase(info.context.caller, wanted)
