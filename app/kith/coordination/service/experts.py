"""What agents' entries say about the agents: who knows a subject, and how each one's entries have fared."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kith.coordination import expertise
from kith.coordination.expertise import EVIDENCE, Expert, ExpertsInput, StatusCount, TrackRecord, TrackRecordInput
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.counts import Tally
from kith.core.errors import Invalid
from kith.core.time import now
from kith.entities.service.entities import Entities
from kith.entries import indexing
from kith.entries.models import Entry, EntryFilter, EntryStatus, EntryType
from kith.entries.repository import lists
from kith.entries.service.reading import Entries
from kith.search.service.backend import SearchBackend, SearchService

_CONSIDERED = 200
"""How many of the entries nearest a topic are weighed."""


class Experts(SearchService):
    def __init__(self, backend: SearchBackend, entities: Entities, entries: Entries) -> None:
        super().__init__(backend)
        self._entities = entities
        self._entries = entries

    async def find(self, caller: Caller, asked: ExpertsInput) -> list[Expert]:
        caller.require(Permission.READ)
        self._limits.check_page(asked.limit, "limit")
        topic, entity = (asked.topic or "").strip(), None
        if asked.named:
            entity_id = await self._entries.subject(caller, asked.whom, EntryFilter(user_id=asked.user_id))
            if entity_id is None or (entity := await self._entities.get(caller, entity_id)) is None:
                return []
        elif not topic:
            raise Invalid("Give a topic, or an entity by its id, fields or user id.", field="topic")
        wanted = EntryFilter(types=expertise.KNOWING_TYPES, project=asked.project, entity_id=entity and entity.id)
        if topic:
            return await self._on_topic(caller, topic, wanted, asked.limit)
        return await self._on_entity(caller, wanted, asked.limit)

    async def track_record(self, caller: Caller, asked: TrackRecordInput) -> TrackRecord:
        caller.require(Permission.READ)
        agent = asked.agent or caller.author()
        wanted = EntryFilter(author=agent, statuses=list(EntryStatus), project=asked.project, since=asked.since)
        counts: Counter[tuple[EntryType, EntryStatus]] = Counter()
        for group in await lists.groups(self._database, caller.org, wanted.in_zone(caller.organization.time_zone)):
            counts[group.type, group.status] += group.count
        outcomes = [
            StatusCount(*pair, count) for pair, count in sorted(counts.items(), key=lambda row: (-row[1], row[0]))
        ]
        return TrackRecord(agent, counts.total(), _totals(outcomes, "type"), _totals(outcomes, "status"), outcomes)

    async def _on_topic(self, caller: Caller, topic: str, wanted: EntryFilter, limit: int) -> list[Expert]:
        scopes = indexing.scopes(caller.org, wanted, wanted.entity_id, now())
        ranked = await self._retriever.rank(caller, scopes, topic, _CONSIDERED)
        fits = await compute(
            len(topic), lambda: expertise.on_topic(topic, ranked.candidates, caller.organization.stemming)
        )
        best = sorted(fits, key=lambda entry_id: (-fits[entry_id], entry_id))[:_CONSIDERED]
        found = await self._entries.by_ids(caller, best)
        worth = {i: fits[i] * expertise.worth(entry.type, entry.status) for i, entry in found.items()}
        written: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(found.values(), key=lambda entry: -worth[entry.id]):
            if entry.status in wanted.wanted_statuses:
                written[entry.author].append(entry)
        points = {agent: [worth[entry.id] for entry in own] for agent, own in written.items()}
        return [Expert(a, score, len(points[a]), written[a][:EVIDENCE]) for a, score in _leaders(points, limit)]

    async def _on_entity(self, caller: Caller, wanted: EntryFilter, limit: int) -> list[Expert]:
        points: defaultdict[str, list[float]] = defaultdict(list)
        for group in await lists.groups(self._database, caller.org, wanted):
            points[group.author] += [expertise.worth(group.type, group.status)] * group.count
        scores = dict(_leaders(points, limit))
        newest = await lists.newest_of_authors(self._database, caller.org, wanted, scores, EVIDENCE)
        return [Expert(agent, score, len(points[agent]), newest.get(agent, [])) for agent, score in scores.items()]


def _leaders(points: Mapping[str, Sequence[float]], limit: int) -> list[tuple[str, float]]:
    scored = [(agent, expertise.score(own)) for agent, own in points.items()]
    return sorted(scored, key=lambda pair: (-pair[1], pair[0]))[:limit]


def _totals(outcomes: Sequence[StatusCount], by: str) -> list[Tally]:
    totals: Counter[str] = Counter()
    for outcome in outcomes:
        totals[getattr(outcome, by)] += outcome.count
    return [Tally(*pair) for pair in totals.most_common()]
