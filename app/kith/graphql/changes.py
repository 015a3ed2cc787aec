"""The change feed."""

from collections.abc import AsyncGenerator
from datetime import datetime
from enum import Enum
from typing import Annotated

import strawberry
from strawberry import ID

from kith.domain.changes import Action, ChangeFilter, Subject
from kith.domain.inputs import parse
from kith.graphql.context import Info
from kith.graphql.entities import Entity
from kith.graphql.entries import Entry
from kith.graphql.fields import about, resolver, shown
from kith.graphql.notebooks.types import Note


@strawberry.enum(description="The kind of thing that changed.")
class ChangeSubject(Enum):
    ENTRY = strawberry.enum_value(Subject.ENTRY, description="An entry.")
    ENTITY = strawberry.enum_value(Subject.ENTITY, description="An entity: its records, or a merge or its undoing.")
    NOTE = strawberry.enum_value(Subject.NOTE, description="A note that the caller may read.")


@strawberry.enum(description="What happened to it.")
class ChangeAction(Enum):
    CREATED = strawberry.enum_value(Action.CREATED, description="It was made.")
    UPDATED = strawberry.enum_value(Action.UPDATED, description="Its words, status or links changed.")
    DELETED = strawberry.enum_value(Action.DELETED, description="It is gone for good.")


@strawberry.type(description="One thing that a write touched. The thing is shown as it is now, not as it was then.")
class Change:
    cursor: str = shown("Give it as `after` to go on from here.")
    subject: ChangeSubject = shown("The kind of thing.")
    action: ChangeAction = shown("What happened to it.")
    id: ID = shown("The thing's id.")
    at: datetime = shown("When it was written.")
    entry: Entry | None = shown("The entry, unless this is its deletion.")
    entity: Entity | None = shown("The entity, or the one that absorbed it, unless this is its deletion.")
    note: Note | None = shown("The note, unless this is its deletion.")


@strawberry.type
class Query:
    @resolver("The present end of the change feed. Ask for it, then read, then subscribe `after` it to miss nothing.")
    @staticmethod
    async def change_cursor(info: Info) -> str:
        return await info.context.services.feed.cursor(info.context.caller)


@strawberry.type(description="Live updates, over graphql-transport-ws or server-sent events.")
class Subscription:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="Changes in the order of their commits. Of a thing that was deleted since, only that is told."
    )
    @staticmethod
    async def changes(
        info: Info,
        after: Annotated[str | None, about("A change's `cursor`, or `changeCursor`. The default is now.")] = None,
        subjects: Annotated[list[ChangeSubject] | None, about("Only these kinds. Empty means all.")] = None,
        entity_id: Annotated[
            ID | None, about("Only this entity, its entries and, given `records`, its notes. It follows merges.")
        ] = None,
        agent: Annotated[str | None, about("Only this agent's entries and notes.")] = None,
    ) -> AsyncGenerator[Change, None]:
        # Strawberry would resolve one change after another, at a statement for each relation of each. So this only
        # opens the subscription, and `streams.delivery` resolves its changes in batches.
        context, kinds = info.context, [subject.value for subject in subjects or ()]
        wanted = parse(ChangeFilter, {"subjects": kinds, "entity_id": entity_id, "agent": agent})
        context.subscription = await context.services.feed.subscribe(context.caller, wanted, after)
        return
        yield
