"""The review queue."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entities.entities import Entity, EntryIds, Record
from kith.api.graphql.entities.reasons import Reason, reasons
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.graphql.inputs import argument
from kith.api.graphql.node import Node
from kith.api.graphql.relations import related
from kith.core.pagination import Window
from kith.entities import models as entities
from kith.entities.models import ReviewKind, ReviewStatus
from kith.entities.reviews import counterpart

strawberry.enum(
    ReviewKind,
    description="A NEAR_MISS was not merged. A PRESUMED_MATCH was, by taking a differing name or birth date for an "
    "entry error: it could as well be a twin, or a parent of the same name.",
)
strawberry.enum(
    ReviewStatus,
    description="Where an item stands. It is OVERTAKEN when a merge, an undo, a move or another item settles it.",
)

_NEWEST_RECORDS = Window(20)
ReviewId = Annotated[ID, argument("The item's id.")]


@strawberry.type(description="A question for a person: does `record` describe `other`?")
class Review(Node):
    id: ID = field("Its id.")
    kind: ReviewKind = field("Why it is asked.")
    status: ReviewStatus = field("Where it stands.")
    confidence: float = field("How likely the match is, from 0 to 1.")
    reasons: list[Reason] = reasons("How the record compared with the other entity.")
    merge_id: ID | None = field("The merge that accepting it made, or that a presumed match caused.")
    created_at: datetime = field("When it was raised.")
    decided_at: datetime | None = field("When it was closed.")
    decided_by: str | None = field("The agent or key that accepted or rejected it.")
    record = related(
        "The record that raised it. Null without `records`.",
        Record | None,
        lambda services: services.identity.records.by_ids,
        by="record_id",
    )

    @resolver("The entity that the record is filed under.", Entity | None)
    @staticmethod
    async def entity(review: Parent[entities.Review], info: Info) -> entities.Entity | None:
        entity_id = await info.context.load(info.context.services.identity.reviews.entity_ids, review.record_id)
        return await info.context.load(info.context.services.entities.by_ids, entity_id) if entity_id else None

    other = related(
        "The entity that the record may describe. In an open presumed match it is `entity`.",
        Entity | None,
        lambda services: services.entities.by_ids,
        by="other_id",
    )

    @resolver(
        "The record to show beside `record`: of the other entity's newest 20, the one that holds most of the values "
        "compared. Null without `records`.",
        Record | None,
    )
    @staticmethod
    async def other_record(review: Parent[entities.Review], info: Info) -> entities.Record | None:
        service = info.context.services.identity.records
        page = await info.context.load(service.of_entities, review.other_id, _NEWEST_RECORDS)
        return counterpart(review, page.nodes) if page else None


@strawberry.type
class Query:
    @resolver("One item of the review queue, or null. Needs `manage`.", Review | None)
    async def review(self, info: Info, id: ReviewId) -> entities.Review | None:
        return await info.context.services.identity.reviews.get(info.context.caller, id)

    @resolver("The review queue, oldest first. Needs `manage`.", Connection[Review], name="reviews")
    async def listed_reviews(
        self,
        info: Info,
        status: Annotated[ReviewStatus, argument("Which items to list.")] = ReviewStatus.OPEN,
        first: First = 20,
        after: After = None,
    ) -> Listing[entities.Review]:
        return await info.context.listing(info.context.services.identity.reviews, status, first, after)


@strawberry.type
class Mutation:
    @resolver("Says that the two are one: merges a near miss, or confirms a presumed match. Needs `manage`.", Review)
    async def accept_review(self, info: Info, id: ReviewId) -> entities.Review:
        return await info.context.services.identity.reviews.decide(info.context.caller, id, same=True)

    @resolver(
        "Says that the two are different: they are never merged automatically or queued again. "
        "A presumed match is taken back. Needs `manage`.",
        Review,
    )
    async def reject_review(self, info: Info, id: ReviewId, entry_ids: EntryIds = None) -> entities.Review:
        return await info.context.services.identity.reviews.decide(
            info.context.caller, id, same=False, entry_ids=entry_ids or ()
        )

    @resolver(
        "Lets two entities that are kept apart be matched again, and reopens the item that was rejected for them. "
        "Returns whether they were kept apart. Needs `manage`."
    )
    async def stop_keeping_apart(
        self,
        info: Info,
        id: Annotated[ID, argument("One entity's id.")],
        other_id: Annotated[ID, argument("The other's.")],
    ) -> bool:
        return await info.context.services.identity.reviews.stop_keeping_apart(info.context.caller, id, other_id)
