"""Where in the indexes a search looks: the rule on who finds what, before anything is ranked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from kith.core.caller import Caller, Permission
from kith.entries import indexing
from kith.entries.models import EntryFilter
from kith.memory.models import Memory, MemoryKind
from kith.notebooks.models.agents import Agent
from kith.notebooks.models.notes import Note, NoteScope, people_mark, space
from kith.notebooks.models.readers import EVERYONE, sight_of
from kith.notebooks.models.turns import StoredTurn, turn_space
from kith.pages import models as pages
from kith.relations.mentions import spelt
from kith.relations.models import WORKS_AT, Steps, Trail
from kith.search.models import Employer, Facet, Scope, Spellings
from kith.search.ranking.models import TURNS, Lead, Role

_ANY_KIND = ("user_id", "entity_id", "project", "since", "until")
"""The fields of a filter that apply to more than entries."""
_UNRELATED = Steps(hub=False, steps=[])
CIRCLE, MENTION = Lead(-0.2), Lead(-0.1)
"""An employer's or an employee's entries, and mentions. Of two that answer as well, one's own comes first."""


@dataclass(frozen=True)
class Somebody:
    """A person or a company that a call names."""

    entity_id: str | None = None
    keys: Sequence[str] = ()
    """The contact keys that are theirs alone."""
    page_owners: Sequence[str] = ()
    kept: Sequence[Note] = ()
    conversations: Sequence[tuple[str, str]] = ()
    """The notes, and the agents and ids of the conversations, that are theirs under a key which others hold or held."""
    company: bool = False
    """Whether it is a company or a thing. Whoever is named as a user or a contact counts as a person."""
    spellings: Sequence[str] = ()
    """Their names and identifiers, for a key that may know what mentions them."""
    relations: Steps = _UNRELATED
    """Only a briefing has them."""


@dataclass(frozen=True)
class Reach:
    """What one call may find."""

    caller: Caller
    agents: Sequence[str]
    """Those whose notebooks it reads."""
    somebody: Somebody | None = None
    wanted: EntryFilter = field(default_factory=EntryFilter)
    kinds: Collection[MemoryKind] = tuple(MemoryKind)
    everybody: bool = False
    business: bool = False
    """Whether business notes count, although somebody is named."""
    empty: Collection[str] = ()
    """Spaces that are known to hold nothing."""

    def business_space(self, agent: str) -> str:
        return space(self.caller.org, agent, NoteScope.AGENT_GLOBAL)

    def scopes(self, moment: datetime) -> list[Scope]:
        org, somebody, wanted = self.caller.org, self.somebody, self.wanted
        found = []
        # Relations are followed from the names in a question, which are looked up with the entries.
        entries = MemoryKind.ENTRY in self.kinds or (MemoryKind.RELATION in self.kinds and somebody is None)
        if entries and (somebody is None or somebody.entity_id):
            found += indexing.scopes(org, wanted, somebody.entity_id if somebody else None, moment)
            found += self.beside(moment)
        others = [*self._notebooks(moment), *self._pages()]
        return found + [replace(each, since=wanted.since, until=wanted.until) for each in others]

    def beside(self, moment: datetime) -> list[Scope]:
        """Somebody's employers' own entries, or a company's people's, and then those that mention them."""
        if (it := self.somebody) is None or (own := it.entity_id) is None:
            return []
        jobs = (step for step in it.relations.steps if step.type == WORKS_AT and step.confirmed)
        circle = [job.other(own) for job in jobs if (job.object_id == own) == it.company]
        names, found = spelt(it.spellings, self.caller.organization.stemming), []
        for scope in indexing.scopes(self.caller.org, self.wanted, None, moment):
            scope = replace(scope, by_name=False, nobodys=not it.company, lead=CIRCLE)
            if it.company and it.relations.hub:
                found.append(replace(scope, staff_of=Employer(own, self.caller.may(Permission.RECORDS))))
            elif circle:
                found.append(replace(scope, entities=circle))
            if names:
                found.append(replace(scope, mentioning=Spellings(own, names), lead=MENTION))
        return found

    def allows(self, memory: Memory, moment: datetime) -> bool:
        """What the indexes cannot tell, and what may have changed since they answered."""
        match memory:
            case Note():
                own = self.everybody or any(memory.id == note.id for note in (self.somebody or Somebody()).kept)
                return not memory.held_back and (own or self._under_own_key(memory))
            case StoredTurn():
                days = self.caller.organization.person_note_days
                return days is None or memory.said_at > moment - timedelta(days=days)
            case pages.Page():
                owner = memory.user_id or memory.entity_id
                return owner is None or self.everybody or owner in (self.somebody or Somebody()).page_owners
            case Trail():
                return True
            case _:
                return memory.status in self.wanted.wanted_statuses and not memory.purged

    def _under_own_key(self, note: Note) -> bool:
        return not note.set_aside and note.contact_key in (None, *(self.somebody or Somebody()).keys)

    def _notebooks(self, moment: datetime) -> list[Scope]:
        org, somebody, audiences = self.caller.org, self.somebody, sight_of(self.caller).audiences
        notes, turns = MemoryKind.NOTE in self.kinds, MemoryKind.TURN in self.kinds
        facets: dict[Facet, Sequence[str]] = {} if audiences is None else {Facet.AUDIENCE: audiences}
        found = []
        if somebody:
            named = [(agent, key) for key in somebody.keys for agent in self.agents]
            said = [*named, *(each for each in somebody.conversations if each[0] in self.agents)]
            spaces = [turn_space(org, agent, whose) for agent, whose in said if turns]
            spaces += [space(org, agent, NoteScope.PER_CONTACT, key) for agent, key in named if notes]
            spaces += {note.space for note in somebody.kept if notes and note.agent in self.agents} - set(spaces)
            private = bool(facets or somebody.kept)
            found += [Scope(spaces, facets, alive_at=moment, private=private, by_role=turns)] if spaces else []
        elif self.everybody and self.agents and (notes or turns):
            facets[Facet.COLLECTION] = [people_mark(org, agent) for agent in self.agents]
            facets[Facet.TYPE] = [*([Role.NOTE] if notes else ()), *(TURNS if turns else ())]
            found.append(Scope((), facets, alive_at=moment, private=True))
        spaces = [each for each in map(self.business_space, self.agents) if each not in self.empty]
        if notes and spaces and (self.business or not somebody):
            found.append(Scope(spaces, {Facet.AUDIENCE: [EVERYONE]}, alive_at=moment, private=True))
        return found

    def _pages(self) -> list[Scope]:
        org, somebody = self.caller.org, self.somebody
        if MemoryKind.PAGE not in self.kinds or (somebody and not somebody.page_owners):
            return []
        personal = [True] if somebody else [False, True] if self.everybody else [False]
        facets = {Facet.TYPE: ["page"], Facet.COLLECTION: [pages.collection(org, personal=each) for each in personal]}
        facets |= {Facet.AUTHOR: list(somebody.page_owners)} if somebody else {}
        facets |= {Facet.PROJECT: [self.wanted.project]} if self.wanted.project else {}
        return [Scope((), facets, private=True)]


def usual_kinds(wanted: EntryFilter) -> Sequence[MemoryKind]:
    """Those that can match a filter."""
    if any(value is not None for name, value in wanted if name not in _ANY_KIND):
        return [MemoryKind.ENTRY]
    return [MemoryKind.ENTRY, MemoryKind.PAGE] if wanted.project else list(MemoryKind)


def notebooks(own: str | None, agents: Collection[Agent], *, all_if_unnamed: bool) -> list[str]:
    """An agent reads its own notebook and the shared ones, and none while its memory is off."""
    if any(agent.name == own and not agent.memory_enabled for agent in agents):
        return []
    read = (a for a in agents if a.memory_enabled and (a.name == own or a.shared or (all_if_unnamed and own is None)))
    return [agent.name for agent in sorted(read, key=lambda agent: agent.name != own)]
