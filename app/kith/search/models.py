"""The search layer's nouns. Every kind of memory is indexed as passages, and searched through a scope."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from kith.core.vectors import Vector
from kith.search.periods import Period
from kith.search.ranking.models import Lead

ACTIVE, SUPERSEDED = "active", "superseded"
"""The two values of `Facet.STATUS` that search itself knows."""


class Facet(StrEnum):
    """A property with one value, which both indexes can filter on before they rank."""

    STATUS = "status"
    TYPE = "type"
    AUTHOR = "author"
    PROJECT = "project"
    SESSION = "session"
    TASK = "task"
    SOURCE = "source"
    SOURCE_TYPE = "source_type"
    AUDIENCE = "audience"
    COLLECTION = "source_type"
    """For memories other than entries, which have no source type: a set of spaces that can be searched as one."""


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    words: str
    """Its terms in English, made before the write lock is taken. Only the lock says if they must be in another."""
    vectors: Mapping[int, Vector]
    """By generation. There are two while a store is re-embedded, and the lower is the current one."""


@dataclass(frozen=True, slots=True)
class PassageMetadata:
    """What a memory's passages say about it, so that filtering and ranking need nothing else."""

    owner: str
    space: str
    """A token for the set that is searched together, such as one organization's entries."""
    at: datetime
    facets: Mapping[Facet, str | None] = field(default_factory=dict)
    marks: Sequence[str] = ()
    """Values of which a memory can have several, such as tags."""
    entities: Sequence[str] = ()
    position: int | None = None
    replaced_by: str | None = None
    ends_at: datetime | None = None
    """When it lapses or expires."""
    dates: Sequence[Period] = ()
    """The times that its words mention."""


class Employer(NamedTuple):
    """A company with too many people to list."""

    id: str
    records: bool
    """Whether the searcher may know of relations that nobody stated."""


class Spellings(NamedTuple):
    entity: str
    terms: Sequence[Sequence[str]]
    """Those of each way to name it."""


@dataclass(frozen=True, slots=True)
class Scope:
    """The passages that a search ranks. All of the conditions must hold."""

    spaces: Sequence[str]
    """With none, it must name a collection."""
    facets: Mapping[Facet, Sequence[str]] = field(default_factory=dict)
    """For each facet named, the values that will do. None will if the list is empty."""
    marks: Sequence[str] = ()
    entities: Sequence[str] = ()
    """Any of them."""
    since: datetime | None = None
    until: datetime | None = None
    alive_at: datetime | None = None
    ended_by: datetime | None = None
    private: bool = False
    """Whether the space may hold what the searcher cannot read. Its word counts must then not show in the scores."""
    by_name: bool = False
    """Whether to look also among the memories of an entity that the question names."""
    by_role: bool = False
    """Whether it holds turns, of which each `ranking.Role` gets its own quota of candidates."""
    staff_of: Employer | None = None
    nobodys: bool = False
    """Whether to leave out whatever is linked to a person."""
    mentioning: Spellings | None = None
    """Only what has the terms of one of an entity's names, and no link to it."""
    lead: Lead | None = None
    """Set where the scope only adds to those that were asked for."""

    @property
    def broad(self) -> bool:
        """Whether it is likely to be nearly all of its space, as it leaves out only what is no longer current."""
        narrowed = self.marks or self.entities or self.since or self.until or self.ended_by or self.private
        current = ACTIVE in self.facets.get(Facet.STATUS, [ACTIVE])
        return current and not narrowed and self.facets.keys() <= {Facet.STATUS}
