"""Who knows about something, judged by what each agent has recorded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from pydantic import Field

from kith.core.counts import Tally
from kith.core.inputs import Id, Input, JsonObject, LocalMoment, Name, Text
from kith.core.text.words import query_terms
from kith.entities.models import Whom
from kith.entries.models import Entry, EntryStatus, EntryType
from kith.search.ranking import Candidate

EVIDENCE = 5
"""How many entries are shown for each expert."""
KNOWING_TYPES = tuple(kind for kind in EntryType if kind is not EntryType.INTENT)
"""Announcing work shows no knowledge."""

_NEAR = 0.35
"""The similarity from which a passage is on a topic without sharing its words."""


@dataclass(frozen=True, slots=True)
class Expert:
    agent: str
    score: float
    entry_count: int
    evidence: Sequence[Entry]


@dataclass(frozen=True, slots=True)
class StatusCount:
    type: EntryType
    status: EntryStatus
    count: int


@dataclass(frozen=True, slots=True)
class TrackRecord:
    agent: str
    total: int
    by_type: list[Tally]
    by_status: list[Tally]
    outcomes: list[StatusCount]


class AboutWhom(Input):
    entity_id: Id | None = Field(None, description="An entity, by its id.")
    fields: JsonObject | None = Field(None, description="An entity, by what you know of it. Nothing is made.")
    user_id: Id | None = Field(None, description="An entity, by your application's own id for the person.")

    @property
    def named(self) -> bool:
        return any(given is not None for given in (self.entity_id, self.fields, self.user_id))

    @property
    def whom(self) -> Whom:
        return Whom(entity_id=self.entity_id, fields=self.fields)


class ExpertsInput(AboutWhom):
    topic: Text | None = Field(None, description="What the agents should know about. With an entity, both must fit.")
    project: Name | None = Field(None, description="Count only this project's entries.")
    limit: int = Field(5, description="How many agents to return: at most 100, unless the server allows more.")


class TrackRecordInput(Input):
    agent: Name | None = Field(None, description="Any agent's name. The default is the caller's own.")
    project: Name | None = Field(None, description="Count only the entries of this project.")
    since: LocalMoment | None = Field(None, description="Count only what occurred at or after this time.")


def on_topic(topic: str, candidates: Iterable[Candidate], language: str) -> dict[str, float]:
    """How well each entry fits the topic, from 0 to 1, without those that a search only found for want of better."""
    asked = set(query_terms(topic, language))
    fits: dict[str, float] = {}
    for passage in candidates:
        shared = len(asked.intersection(passage.words.split())) / max(len(asked), 1)
        if passage.similarity >= _NEAR or shared > 0.5:
            fits[passage.owner] = max(fits.get(passage.owner, 0), (max(passage.similarity, 0) + shared) / 2)
    return fits


def worth(kind: EntryType, status: EntryStatus) -> float:
    """What one entry says of its author's knowledge."""
    return (2 if kind is EntryType.EXPERTISE else 1) * (0.25 if status is EntryStatus.SUPERSEDED else 1)


def score(points: Iterable[float]) -> float:
    """Each further entry adds less, so that a few telling ones outweigh a heap of passing mentions."""
    return sum(each / sqrt(place) for place, each in enumerate(sorted(points, reverse=True), 1))
