"""Searching entries, notes, turns and pages together."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import replace

from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Invalid
from kith.core.text.contacts import contact_key
from kith.core.time import now
from kith.entities.contact_keys import USER
from kith.entities.models import USERS_SOURCE, EntityKind
from kith.entities.service.entities import Entities
from kith.entries.models import EntryFilter, SearchInput
from kith.memory import repository, scopes
from kith.memory.briefing import about
from kith.memory.models import MemoryHit, MemoryKind, SearchMemoryInput, Subject
from kith.memory.scopes import CIRCLE, MENTION, Reach, Somebody
from kith.notebooks.models.notes import NoteScope, space
from kith.notebooks.models.readers import sight_of
from kith.notebooks.service.holdings import NotebookHoldings
from kith.privacy.service import lookup
from kith.relations.mentions import spellings
from kith.relations.service import mentions
from kith.relations.service.following import Following
from kith.search.models import Scope
from kith.search.ranking import RERANKED, Hit
from kith.search.ranking.models import Lead
from kith.search.repository import indexes
from kith.search.service.backend import SearchBackend, SearchService

_FEW_SPACES, _MOST_SPACES = 6, 300
"""Of more than a few, the empty ones are first left out. The index of words takes a clause for each."""
_MOST_PROFILES = 5
_NOBODY = Subject()
_SPARE = 5
"""So many hits beyond the limit are read, in place of any that turn out not to count."""


class Search(SearchService):
    def __init__(self, backend: SearchBackend, entities: Entities) -> None:
        super().__init__(backend)
        self._entities = entities

    async def entries(self, caller: Caller, asked: SearchInput) -> list[MemoryHit]:
        """Their excerpts are not worked out until they are read."""
        self._check(caller, asked)
        wanted = asked.filter.in_zone(caller.organization.time_zone)
        return await self.find(caller, self._entries_reach(caller, wanted), asked)

    async def memories(self, caller: Caller, asked: SearchMemoryInput) -> list[MemoryHit]:
        self._check(caller, asked)
        if asked.everybody:
            caller.require(Permission.MANAGE)
        both = {name: _either(name, asked, asked.filter) for name in ("user_id", "entity_id", "project")}
        subject, wanted = asked.model_copy(update=both), asked.filter.model_copy(update=both)
        wanted = wanted.in_zone(asked.time_zone or caller.organization.time_zone)
        if subject.names > 1 and (subject.contact_key or subject.fields is not None):
            raise Invalid("Name the person in one way: by a user id, a contact key, an entity id or fields.")

        async def reach() -> Reach:
            found = await self.reach(caller, subject, all_if_unnamed=True)
            kinds = asked.kinds or scopes.usual_kinds(wanted)
            return replace(found, wanted=wanted, kinds=kinds, everybody=asked.everybody and not subject.names)

        hits = await self.find(caller, reach(), asked, subject, asked.min_relevance)
        await compute(sum(len(hit.shown.text) for hit in hits), lambda: [(hit.excerpt, hit.source) for hit in hits])
        return hits

    async def reach(self, caller: Caller, subject: Subject, *, all_if_unnamed: bool) -> Reach:
        own = caller.agent(subject.agent)
        business = space(caller.org, own or "", NoteScope.AGENT_GLOBAL)
        (agents, noted, paged), somebody = await asyncio.gather(
            repository.notebooks(self._reads, caller.org, own, business, subject.user_id),
            self._somebody(caller, subject),
        )
        if somebody and paged and subject.user_id and somebody.keys and somebody.entity_id is None:
            somebody = replace(somebody, page_owners=[subject.user_id])
        read = scopes.notebooks(own, agents, all_if_unnamed=all_if_unnamed) if caller.organization.notebooks else []
        return Reach(caller, read, somebody, EntryFilter(project=subject.project), empty=() if noted else [business])

    async def find(
        self,
        caller: Caller,
        reaching: Awaitable[Reach],
        asked: SearchInput,
        subject: Subject = _NOBODY,
        min_relevance: float = 0,
    ) -> list[MemoryHit]:
        """The best hits within a reach, which is looked up while the question is embedded."""
        reach = Reach(caller, ())

        async def searched() -> list[Scope]:
            nonlocal reach
            reach = await reaching
            narrowed = [await self._narrowed(caller, scope) for scope in reach.scopes(now())] if asked.limit else []
            return [scope for scope in narrowed if scope]

        wanted = max(asked.limit, RERANKED) if asked.rerank else asked.limit
        following = Following(self._reads, caller, asked.query)
        ranked = await self._retriever.rank(
            caller, searched(), asked.query, wanted, subject.time_zone, personal=subject.names > 0, follow=following
        )
        passages = {each[:2]: each for each in ranked.candidates}
        waiting = [hit for hit in ranked.hits if hit.relevance >= min_relevance]
        if MemoryKind.ENTRY not in reach.kinds:
            waiting = [hit for hit in waiting if not hit.owner.startswith("mem_")]
        reader, moment = replace(sight_of(caller), reach=None), now()
        hits: list[Hit] = []
        found: dict[str, MemoryHit] = {}
        while waiting and len(hits) < wanted:
            count = wanted - len(hits) + (_SPARE if hits else 0)
            best, waiting = waiting[:count], waiting[count:]
            read, outdated = await repository.by_ids(self._reads, reader, [hit.owner for hit in best])
            led = []
            for owner, ordinal, score, relevance, dated in best:
                if owner in read and reach.allows(read[owner], moment):
                    hit = MemoryHit(read[owner], score, relevance, asked.query, ordinal, outdated.get(owner), dated)
                    passage = passages[owner, ordinal]
                    led.append(_led(reach, hit, passage.lead, {e: ranked.names.get(e, "") for e in passage.entities}))
            found |= {hit.memory.id: hit for hit in await self._verified(reach, led)}
            hits += [hit for hit in best if hit.owner in found]
        if asked.rerank:
            first = [found[hit.owner] for hit in hits[:RERANKED]]
            texts = await compute(sum(len(hit.shown.text) for hit in first), lambda: list(map(_passage, first)))
            hits = list(await self._retriever.rerank(replace(ranked, hits=hits), texts))
            found |= {hit.owner: replace(found[hit.owner], score=hit.score, ordinal=hit.ordinal) for hit in hits}
        trails = following.answers[: max(asked.limit // 2, 1)] if MemoryKind.RELATION in reach.kinds else ()
        top = hits[0].score + 1 if hits else 0
        answers = [MemoryHit(trail, top, 1, asked.query, dated=False) for trail in trails]
        return [*answers, *(found[hit.owner] for hit in hits)][: asked.limit]

    async def newest_beside(self, reach: Reach, most: int) -> list[MemoryHit]:
        """The newest entries of somebody's circle, and then those that mention them."""
        caller, moment, scopes = reach.caller, now(), reach.beside(now())
        newest = await asyncio.gather(*(indexes.newest(self._reads, caller.org, scope, most) for scope in scopes))
        led = {
            owner: (s.lead, names) for s, some in reversed([*zip(scopes, newest, strict=True)]) for owner, names in some
        }
        ids = dict.fromkeys(owner for some in newest for owner, _ in some)
        found, _ = await repository.by_ids(self._reads, sight_of(caller), ids) if ids else ({}, {})
        hits = [MemoryHit(found[each]) for each in ids if each in found and reach.allows(found[each], moment)]
        return await self._verified(reach, [_led(reach, hit, *led[hit.memory.id]) for hit in hits])

    async def latest_turns(self, reach: Reach, most: int) -> list[MemoryHit]:
        """What the person said last, their standing instructions first."""
        caller, moment = reach.caller, now()
        said = [scope for scope in replace(reach, kinds=[MemoryKind.TURN]).scopes(moment) if scope.by_role]
        ids = [owner for scope in said for owner in await indexes.latest_turns(self._reads, caller.org, scope, most)]
        found, _ = await repository.by_ids(self._reads, replace(sight_of(caller), reach=None), ids)
        return [MemoryHit(found[each]) for each in ids if each in found and reach.allows(found[each], moment)]

    async def marked(self, caller: Caller, hits: Sequence[MemoryHit]) -> list[MemoryHit]:
        """Hits that were listed rather than searched for, each saying whether it is outdated."""
        if not hits:
            return []
        reader = replace(sight_of(caller), reach=None)
        _, outdated = await repository.by_ids(self._reads, reader, [hit.memory.id for hit in hits])
        return [replace(hit, outdated=outdated.get(hit.memory.id)) for hit in hits]

    async def _verified(self, reach: Reach, hits: list[MemoryHit]) -> list[MemoryHit]:
        """Without those that have somebody's name and do not mention them."""
        texts = {hit.memory.id: hit.shown.text for hit in hits if hit.mention}
        if not (texts and (it := reach.somebody) and it.entity_id):
            return hits
        kept = await mentions.among(self._reads, reach.caller.organization, it.entity_id, it.spellings, texts)
        return [hit for hit in hits if not hit.mention or hit.memory.id in kept]

    def _check(self, caller: Caller, asked: SearchInput) -> None:
        caller.require(Permission.READ)
        self._limits.check_page(asked.limit, "limit")
        if not asked.query.strip():
            raise Invalid("Say what to search for. To see entries without a question, list them.", field="query")

    async def _narrowed(self, caller: Caller, scope: Scope) -> Scope | None:
        if len(scope.spaces) <= _FEW_SPACES:
            return scope
        filled = await indexes.filled(self._reads, caller.org, scope.spaces)
        return replace(scope, spaces=filled[:_MOST_SPACES]) if filled else None

    async def _entries_reach(self, caller: Caller, wanted: EntryFilter) -> Reach:
        """Nothing is found if the filter names an entity or a user that does not exist, or two that differ."""
        named = set()
        if wanted.entity_id is not None:
            named.add(await self._entity_id(caller, wanted.entity_id))
        if wanted.user_id is not None:
            named.add(await self._entities.id_of_user(caller, wanted.user_id))
        somebody = Somebody(named.pop() if len(named) == 1 else None) if named else None
        return Reach(caller, (), somebody, wanted, [MemoryKind.ENTRY])

    async def _entity_id(self, caller: Caller, named: str) -> str | None:
        entity = await self._entities.get(caller, named)
        return entity.id if entity else None

    async def _somebody(self, caller: Caller, subject: Subject) -> Somebody | None:
        if not subject.names:
            return None
        org, reads, entity_id = caller.org, self._reads, subject.entity_id
        key = subject.contact_key and contact_key(subject.contact_key, caller.organization.region)
        if subject.fields is not None:
            entity_id = await self._entities.id_by_fields(caller, subject.fields)
        person = await lookup.find(reads, org, entity_id, USER + subject.user_id if subject.user_id else key)
        if subject.user_id and entity_id and (await self._entity_id(caller, entity_id) or "") != person.entity_id:
            return Somebody()
        keys = [each for each in person.contact_keys if each not in person.shared_keys]
        if subject.user_id and person.entity_id is None:  # The usual case, whose pages `reach` has asked about.
            return Somebody(None, keys)
        company = bool(person.entity and person.entity.kind is not EntityKind.PERSON and entity_id)
        profiles = person.profiles[:_MOST_PROFILES] if caller.may(Permission.RECORDS) else ()
        names = sorted({name for profile in profiles for name in spellings(profile)})
        owners = await repository.page_owners(reads, org, person.user_ids, person.ids)
        somebody = Somebody(person.entity_id, keys, owners, company=company and not subject.user_id, spellings=names)
        if not any(record.source_name != USERS_SOURCE for record in person.records):
            return somebody
        reader = replace(sight_of(caller), reach=None)
        held = await NotebookHoldings.read(self._database, reader, replace(person, contact_keys=()), erasing=False)
        talks = [(each.agent, each.id) for each in reversed(held.conversations) if each.searchable]
        return replace(somebody, kept=[note for note in held.notes if note.contact_key], conversations=talks)


def _led(reach: Reach, hit: MemoryHit, lead: Lead | None, linked: Mapping[str, str]) -> MemoryHit:
    """Says why it was looked at. `linked` has the names of its entities, by id."""
    if lead is None or (reach.somebody and reach.somebody.entity_id in linked):
        return hit
    if lead is MENTION:
        return replace(hit, mention=True)
    if lead is CIRCLE:
        names = list(linked.values()) if reach.caller.may(Permission.RECORDS) else []
        return replace(
            hit,
            about=about(names, "one of its people" if reach.somebody and reach.somebody.company else "their company"),
        )
    return replace(hit, via=next((lead.via[each] for each in linked if each in lead.via), None))


def _either(name: str, asked: SearchMemoryInput, wanted: EntryFilter) -> object:
    given = {getattr(asked, name), getattr(wanted, name)} - {None}
    if len(given) > 1:
        raise Invalid(f"`{name}` is given twice, once in the filter. Give it once.", field=name)
    return next(iter(given), None)


def _passage(hit: MemoryHit) -> str:
    return ["", *hit.passages()[: hit.ordinal + 1]][-1]
