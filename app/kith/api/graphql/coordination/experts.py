"""Experts and track records."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import Parent

from kith.api.graphql.agents import Agent, Named
from kith.api.graphql.context import Info
from kith.api.graphql.coordination.whom import EntityId, Fields, UserId
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import First, field, model_argument, resolver
from kith.api.graphql.tallies import Tally
from kith.coordination import expertise
from kith.coordination.expertise import ExpertsInput, TrackRecordInput
from kith.core.inputs import parse
from kith.entries.models import EntryStatus, EntryType


@strawberry.type(description="An agent that has recorded something on a subject.")
class Expert:
    score: float = field("Higher is better. It only compares the experts of one answer.")
    entry_count: int = field("How many of its entries were counted.")
    evidence: list[Entry] = field("Five of them at most: the best on a topic, or the newest on an entity.")

    @resolver("The agent.", Agent)
    @staticmethod
    def agent(expert: Parent[expertise.Expert]) -> Named:
        return Named(expert.agent)


@strawberry.type(description="How many of an agent's entries have one type and status.")
class Outcome:
    type: EntryType = field("The type.")
    status: EntryStatus = field("The status.")
    count: int = field("How many.")


@strawberry.type(description="The entries that an agent first wrote, counted, whatever their status.")
class TrackRecord:
    total: int = field("How many it wrote.")
    by_type: list[Tally] = field("For each type, named in lower case, most first.")
    by_status: list[Tally] = field("For each status, named in lower case, most first.")
    outcomes: list[Outcome] = field("For each type and status, most first. `entries` lists them, by `author`.")

    @resolver("The agent.", Agent)
    @staticmethod
    def agent(record: Parent[expertise.TrackRecord]) -> Named:
        return Named(record.agent)


@strawberry.type
class Query:
    @resolver(
        "The agents that have recorded most on a topic or an entity, best first, with the evidence. Needs `read`.",
        list[Expert],
    )
    async def experts(
        self,
        info: Info,
        topic: Annotated[str | None, model_argument(ExpertsInput, "topic")] = None,
        entity_id: EntityId = None,
        fields: Fields = None,
        user_id: UserId = None,
        project: Annotated[str | None, model_argument(ExpertsInput, "project")] = None,
        limit: First = 5,
    ) -> list[expertise.Expert]:
        whom = {"entity_id": entity_id, "fields": fields, "user_id": user_id}
        asked = parse(ExpertsInput, {"topic": topic, "project": project, "limit": limit, **whom})
        return await info.context.services.coordination.experts.find(info.context.caller, asked)

    @resolver("An agent's entries, counted by type and status. An unknown agent has none. Needs `read`.", TrackRecord)
    async def track_record(
        self,
        info: Info,
        agent: Annotated[str | None, model_argument(TrackRecordInput, "agent")] = None,
        project: Annotated[str | None, model_argument(TrackRecordInput, "project")] = None,
        since: Annotated[datetime | None, model_argument(TrackRecordInput, "since")] = None,
    ) -> expertise.TrackRecord:
        asked = parse(TrackRecordInput, {"agent": agent, "project": project, "since": since})
        return await info.context.services.coordination.experts.track_record(info.context.caller, asked)
