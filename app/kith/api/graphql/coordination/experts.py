"""Experts and track records."""

import strawberry

from kith.api.graphql.agents import Agent, Named
from kith.api.graphql.context import Info
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import HOW_MANY, field, resolver
from kith.api.graphql.inputs import arguments
from kith.api.graphql.relations import computed
from kith.api.graphql.tallies import Tally
from kith.coordination import expertise
from kith.coordination.expertise import ExpertsInput, TrackRecordInput
from kith.entries.models import EntryStatus, EntryType


@strawberry.type(description="An agent that has recorded something on a subject.")
class Expert:
    score: float = field("Higher is better. It only compares the experts of one answer.")
    entry_count: int = field("How many of its entries were counted.")
    evidence: list[Entry] = field("Five of them at most: the best on a topic, or the newest on an entity.")
    agent = computed("The agent.", Agent, lambda expert: Named(expert.agent))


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
    agent = computed("The agent.", Agent, lambda record: Named(record.agent))


@strawberry.type
class Query:
    @resolver(
        "The agents that have recorded most on a topic or an entity, best first, with the evidence. Needs `read`.",
        list[Expert],
    )
    @arguments("topic", limit=HOW_MANY)
    async def experts(self, info: Info, asked: ExpertsInput) -> list[expertise.Expert]:
        return await info.context.services.coordination.experts.find(info.context.caller, asked)

    @resolver("An agent's entries, counted by type and status. An unknown agent has none. Needs `read`.", TrackRecord)
    async def track_record(self, info: Info, asked: TrackRecordInput) -> expertise.TrackRecord:
        return await info.context.services.coordination.experts.track_record(info.context.caller, asked)
