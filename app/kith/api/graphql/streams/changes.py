"""The change feed."""

from collections.abc import AsyncGenerator
from datetime import datetime
from enum import Enum
from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.entities.entities import Entity
from kith.api.graphql.entities.relations import Relation
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import argument
from kith.api.graphql.notebooks.types import Note
from kith.core.changes import Action, Subject
from kith.core.inputs import parse
from kith.feed.models import ChangeFilter


@strawberry.enum(description="The kind of thing that changed.")
class ChangeSubject(Enum):
    ENTRY = strawberry.enum_value(Subject.ENTRY, description="An entry.")
    ENTITY = strawberry.enum_value(Subject.ENTITY, description="An entity: its records, or a merge or its undoing.")
    NOTE = strawberry.enum_value(Subject.NOTE, description="A note that the caller may read.")
    RELATION = strawberry.enum_value(Subject.RELATION, description="A relation that the caller may read.")
    CONVERSATION = strawberry.enum_value(
        Subject.CONVERSATION, description="A conversation that the caller could read before the change, or after it."
    )
    AGENT = strawberry.enum_value(Subject.AGENT, description="An agent's switches. The id is its name.")
    LINE = strawberry.enum_value(Subject.LINE, description="An agent's line.")
    OUTDATED = strawberry.enum_value(
        Subject.STATEMENT, description="An entry, note or turn that was found to be replaced, if both are readable."
    )
    PAGE = strawberry.enum_value(Subject.PAGE, description="A page.")
    REVIEW = strawberry.enum_value(Subject.REVIEW, description="A review, given `manage`.")
    AUDIT_EVENT = strawberry.enum_value(Subject.AUDIT_EVENT, description="A row of the audit log, given `manage`.")
    KEY = strawberry.enum_value(Subject.KEY, description="A key, given `admin`.")


@strawberry.enum(description="What happened to it.")
class ChangeAction(Enum):
    CREATED = strawberry.enum_value(Action.CREATED, description="It was made.")
    UPDATED = strawberry.enum_value(Action.UPDATED, description="Its words, status or links changed.")
    DELETED = strawberry.enum_value(Action.DELETED, description="It is gone for good.")


@strawberry.type(description="One thing that a write touched. The thing is shown as it is now, not as it was then.")
class Change:
    cursor: str = field("Give it as `after` to go on from here.")
    subject: ChangeSubject = field("The kind of thing.")
    action: ChangeAction = field("What happened to it.")
    id: ID = field("The thing's id.")
    at: datetime = field("When it was written.")
    entry: Entry | None = field("The entry, unless this is its deletion.")
    entity: Entity | None = field("The entity, or the one that absorbed it, unless this is its deletion.")
    note: Note | None = field("The note, unless this is its deletion.")
    relation: Relation | None = field("The relation, unless this is its deletion.")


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
        after: Annotated[str | None, argument("A change's `cursor`, or `changeCursor`. The default is now.")] = None,
        subjects: Annotated[list[ChangeSubject] | None, argument("By default: ENTRY, ENTITY, NOTE.")] = None,
        entity_id: Annotated[
            ID | None, argument("Only this entity, its entries and, given `records`, its notes. It follows merges.")
        ] = None,
        agent: Annotated[str | None, argument("Only what is this agent's.")] = None,
    ) -> AsyncGenerator[Change, None]:
        # Strawberry would resolve one change after another, at a statement for each relation of each. So this only
        # opens the subscription, and `streams.delivery` resolves its changes in batches.
        context, kinds = info.context, [subject.value for subject in subjects or ()]
        wanted = parse(ChangeFilter, {"subjects": kinds, "entity_id": entity_id, "agent": agent})
        context.subscription = await context.services.feed.subscribe(context.caller, wanted, after)
        return
        yield
