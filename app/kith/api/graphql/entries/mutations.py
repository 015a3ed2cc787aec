"""Writing entries."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import BATCH, field, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.entries import models as entries
from kith.entries.models import MemorizeInput

EntryId = Annotated[ID, argument("The entry's id.")]


@strawberry.type(description="What a write did.")
class Memorized:
    entry: Entry = field("The entry as it now is. A key without `read` is not shown the words of an existing one.")
    created: bool = field("False if it updated an entry.")
    changed: bool = field("False if it only repeated what was stored.")


@strawberry.type
class Mutation:
    @resolver(
        "Stores an entry, or updates the one with this `sourceId`. Every read can find it as soon as this "
        "returns. Sensitive numbers are replaced first. Needs `write`.",
        Memorized,
    )
    async def memorize(self, info: Info, input: Annotated[MemorizeInput, argument("The entry.")]) -> entries.Memorized:
        return await info.context.services.memorizing.memorize(info.context.caller, input)

    @resolver(
        "Memorizes entries in order, all or nothing. An error names the item's `index`. Needs `write`.",
        list[Memorized],
    )
    async def memorize_many(
        self, info: Info, inputs: Annotated[list[MemorizeInput], argument(BATCH)]
    ) -> list[entries.Memorized]:
        return await info.context.services.memorizing.memorize_many(info.context.caller, inputs)

    @resolver(
        "Changes an entry, keeping its earlier wording as a revision. Needs `write`.",
        Memorized,
    )
    async def update_entry(
        self, info: Info, id: EntryId, input: Annotated[MemorizeInput, argument("The fields to change.")]
    ) -> entries.Memorized:
        return await info.context.services.memorizing.update(info.context.caller, id, input)

    @resolver("Changes an entry's status, recording who and when. Needs `write`.", Entry)
    @arguments(status="The new status.", superseded_by="With SUPERSEDED, the entry that replaces it.")
    async def set_entry_status(self, info: Info, wanted: entries.StatusInput) -> entries.Entry:
        return await info.context.services.statuses.set(info.context.caller, wanted)

    @resolver(
        "Removes an entry's words, source id and revisions for good, leaving an archived shell. "
        "This cannot be undone. Needs `manage`.",
        Entry,
    )
    async def purge_entry(self, info: Info, id: EntryId) -> entries.Entry:
        return await info.context.services.statuses.purge(info.context.caller, id)
