"""What ranking is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from kith.core.text.words import ENGLISH


class Role(StrEnum):
    """The values of `Facet.TYPE` that ranking tells apart."""

    CONTACT = "contact"
    STANDING = "standing"
    """A turn in which the person gives a standing instruction or a preference."""
    AGENT = "agent"
    NOTE = "note"


TURNS = (Role.CONTACT, Role.STANDING, Role.AGENT)


@dataclass(frozen=True, slots=True)
class Lead:
    """Why a search looks among memories that it was not asked for: those of related entities, or mentions."""

    share: float
    """The share that they earn of the points for being about a named entity."""
    terms: Sequence[str] = ()
    """The question's terms that stand for their entities, as "Bo" and "manager" do for Bo's manager."""
    via: Mapping[str, str] = field(default_factory=dict)
    """The relations that lead to each entity, in words."""


class Candidate(NamedTuple):
    """One passage that may answer the question."""

    owner: str
    """The id of its memory. Several passages may share one."""
    ordinal: int
    similarity: float
    """Its cosine to the question, on the default model's scale (`ml/calibration.py`)."""
    words: str
    """Its terms, joined by spaces."""
    at: int
    """When it occurred, in microseconds since the epoch."""
    session: str | None = None
    position: int | None = None
    """The owner's place in its session, from 0."""
    entities: Sequence[str] = ()
    replaced_by: str | None = None
    superseded: bool = False
    role: Role | None = None
    dates: Sequence[int] = ()
    """The start and the end of each period that its words mention, in microseconds."""
    lead: Lead | None = None


@dataclass(frozen=True)
class Corpus:
    """What is known of the searched space as a whole."""

    size: int
    """How many passages it has."""
    frequencies: Mapping[str, int]
    """How many of them hold each of the question's terms. The counts may be capped or a little stale."""
    names: Mapping[str, str]
    """The labels of the candidates' entities, by id."""
    language: str = ENGLISH


class Hit(NamedTuple):
    """A memory, with the ordinal of its best passage."""

    owner: str
    ordinal: int
    score: float
    relevance: float
    """From 0 to 1: how likely it is to bear on the question. It means the same in every search."""
    dated: bool = True
    """False if it is known to mention no date."""
