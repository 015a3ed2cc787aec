"""Briefings, intents, experts and track records."""

from pydantic import Field

from kith.api.operations import operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Entry, Response, links, shown
from kith.application import Services
from kith.coordination import models as intents
from kith.coordination.expertise import AboutWhom, ExpertsInput, StatusCount, TrackRecordInput
from kith.coordination.models import DeclareIntentInput, OwnIntent
from kith.core.caller import Caller, Permission
from kith.core.counts import Tally
from kith.memory.models import BriefingInput

_INTENT_ID = ArgumentAliases({"intent_id": "id"})


class Briefing(Response):
    text: str = Field(description="A block for a prompt, marked off as data. Each item is dated and cited by id.")
    tokens: int
    cited_ids: list[str]
    truncated: bool


class Intent(Entry):
    """Work that an agent has announced."""

    exclusive: bool = False
    related: bool = False


class Intents(Response):
    intents: list[Intent]


class Declaration(Response):
    granted: bool = Field(description="False if another agent holds one of the entities. Then nothing was changed.")
    intent: Intent | None
    others: list[Intent] = Field(description="The other agents' live intents on these entities.")


class Expert(Response):
    agent: str
    score: float
    entry_count: int
    evidence: list[Entry]


class Experts(Response):
    experts: list[Expert] = Field(description="Best first.")


class TrackRecord(Response):
    agent: str
    total: int
    by_type: list[Tally]
    by_status: list[Tally]
    outcomes: list[StatusCount]


async def _intents(services: Services, caller: Caller, *found: intents.Intent) -> list[Intent]:
    linked = await links(services, caller, (each.entry for each in found))
    return [
        Intent.of(each.entry, exclusive=each.exclusive, related=each.related, linked_entities=linked[each.entry.id])
        for each in found
    ]


async def _declaration(services: Services, caller: Caller, decided: intents.Declaration) -> Declaration:
    every = await _intents(services, caller, *decided.others, *filter(None, [decided.intent]))
    own = every.pop() if decided.granted else None
    return Declaration(granted=decided.granted, intent=own, others=every)


@operation(
    Permission.READ,
    "Call this before you act for or on somebody, or start on a project. It returns, within a token budget, who else "
    "is at work on them, and what is remembered that bears on your question. Name them in exactly one way.",
)
async def briefing(services: Services, caller: Caller, asked: BriefingInput) -> Briefing:
    return Briefing.of(await services.briefings.brief(caller, asked))


@operation(
    Permission.WRITE,
    "Announce that you are about to work on somebody, and learn which other agents already are. If `granted` is "
    "false, another agent holds them: do not go ahead. An intent lapses after an hour unless it is renewed.",
)
async def declare_intent(services: Services, caller: Caller, given: DeclareIntentInput) -> Declaration:
    return await _declaration(services, caller, await services.coordination.intents.declare(caller, given))


@operation(Permission.WRITE, "Start the time of your own live intent afresh, when the work takes long.", _INTENT_ID)
async def renew_intent(services: Services, caller: Caller, own: OwnIntent) -> Declaration:
    return await _declaration(services, caller, await services.coordination.intents.renew(caller, own))


@operation(Permission.WRITE, "End your own intent when the work is done, so that others may begin.", _INTENT_ID)
async def end_intent(services: Services, caller: Caller, own: OwnIntent) -> Entry:
    return (await shown(services, caller, await services.coordination.intents.end(caller, own)))[0]


@operation(Permission.READ, "See which agents are at work on somebody now: exclusive intents first, then the oldest.")
async def list_intents(services: Services, caller: Caller, about: AboutWhom) -> Intents:
    return Intents(intents=await _intents(services, caller, *await services.coordination.intents.live(caller, about)))


@operation(
    Permission.READ,
    "Find whom to ask: the agents that have recorded most on a topic or an entity, best first, with the evidence.",
)
async def find_experts(services: Services, caller: Caller, asked: ExpertsInput) -> Experts:
    found = await services.coordination.experts.find(caller, asked)
    linked = await links(services, caller, (entry for expert in found for entry in expert.evidence))
    experts = [Expert.of(expert) for expert in found]
    for entry in (entry for expert in experts for entry in expert.evidence):
        entry.linked_entities = linked[entry.id]
    return Experts(experts=experts)


@operation(
    Permission.READ, "Count an agent's entries by type and status, such as how many of its decisions were superseded."
)
async def track_record(services: Services, caller: Caller, asked: TrackRecordInput) -> TrackRecord:
    return TrackRecord.of(await services.coordination.experts.track_record(caller, asked))
