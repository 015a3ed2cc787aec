"""What a search or a briefing asks for, and what a search finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

from kith.core.inputs import Id, Input, JsonObject, Name, TimeZone, Words
from kith.core.time import local
from kith.entries import indexing
from kith.entries.citations import citation
from kith.entries.models import Entry, SearchInput
from kith.notebooks.models.notes import Note
from kith.notebooks.models.readers import CONTACT_KEY
from kith.notebooks.models.turns import StoredTurn
from kith.pages import models as pages
from kith.pages.models import Page
from kith.relations.models import Trail
from kith.search.chunking import pieces
from kith.search.excerpts import excerpt
from kith.search.periods import annotated, mentions

Memory: TypeAlias = Entry | Note | StoredTurn | Page | Trail


class MemoryKind(StrEnum):
    ENTRY = "entry"
    NOTE = "note"
    TURN = "turn"
    PAGE = "page"
    RELATION = "relation"


@dataclass(frozen=True)
class Shown:
    """What every kind of memory has."""

    kind: MemoryKind
    text: str
    """Its words, with an entry's title and summary."""
    occurred_at: datetime
    agent: str
    source: str
    said_at: datetime | None = None
    """What its "yesterday" counts from, in its time zone."""

    @classmethod
    def of(cls, memory: Memory) -> "Shown":
        match memory:
            case Entry(author=author, occurred_at=at):
                text, source = indexing.text_of(memory), memory.source_id or author
                return cls(MemoryKind.ENTRY, text, at, author, source, indexing.said_at(memory))
            case Note(agent=agent, learned_at=at):
                return cls(MemoryKind.NOTE, memory.content, at, agent, agent, local(at, memory.time_zone))
            case StoredTurn(said_at=at, conversation_id=source):
                return cls(MemoryKind.TURN, memory.text, at, memory.agent or "", source, local(at, memory.time_zone))
            case Page(updated_at=at):
                return cls(MemoryKind.PAGE, memory.content, at, memory.updated_by, f"{memory.folder}/{memory.key}")
            case Trail():
                last = memory.steps[-1]
                return cls(MemoryKind.RELATION, memory.text, last.valid_from, last.stated_by, last.stated_by)


@dataclass(frozen=True)
class Outdated:
    """Says that a later statement has replaced a memory."""

    by: str
    """The id of that statement's entry, note or turn."""
    since: datetime
    """When it was made."""


@dataclass(frozen=True)
class MemoryHit:
    memory: Memory
    score: float = 0
    relevance: float = 0
    question: str = ""
    ordinal: int = 0
    """That of the passage that matched."""
    outdated: Outdated | None = None
    dated: bool = True
    """False spares the search for dates in its words."""
    mention: bool = False
    """Whether it only mentions whom the search names, and has no link to them."""
    via: str | None = None
    """The relations that led to it from an entity that the question names, in words."""
    about: str | None = None
    """Whom it is about, in the briefing of their employer or of one of their people."""

    @cached_property
    def shown(self) -> Shown:
        return Shown.of(self.memory)

    @property
    def entry(self) -> Entry | None:
        return self.memory if isinstance(self.memory, Entry) else None

    @property
    def content(self) -> str:
        return self.entry.content or self.entry.title if self.entry else self.shown.text

    def passages(self) -> Sequence[str]:
        if isinstance(self.memory, Page):
            return pages.texts(self.memory.key, self.memory.content)
        return indexing.Wording.of(self.entry).texts() if self.entry else pieces(self.shown.text)

    @cached_property
    def quotation(self) -> str:
        """The sentences that matched. It takes a while for a long text."""
        return excerpt(self.shown.text, self.question, self.passages, self.ordinal)

    @cached_property
    def excerpt(self) -> str:
        """With the date beside words such as "last Tuesday"."""
        words, said_at = self.quotation, self.shown.said_at
        return annotated(words, mentions(words, said_at)) if said_at else words

    @cached_property
    def source(self) -> str:
        return (self.entry and citation(self.entry, self.quotation, self.question)) or self.shown.source


@dataclass(frozen=True)
class Fact(MemoryHit):
    """A statement about somebody."""

    earlier: Sequence["Fact"] = ()
    """Those that it replaced, newest first."""


class Subject(Input):
    """Whose memories are meant: a person's or a company's, a project's or, with none of these, the organization's."""

    user_id: Id | None = Field(default=None, description="The person, by your application's own id.")
    contact_key: Id | None = Field(default=None, description=f"Or by their key. {CONTACT_KEY}")
    entity_id: Id | None = Field(default=None, description="Or the person's or company's entity.")
    fields: JsonObject | None = Field(
        default=None, description='Or what you know of them, such as {"email": "bo@acme.test"}.'
    )
    project: Name | None = Field(default=None, description="Only this project's entries, and its folder's pages.")
    agent: Name | None = Field(default=None, description="Whose notebook is read. The default is the caller's own.")
    time_zone: TimeZone | None = Field(
        default=None, description="Such as Europe/Dublin, for the dates asked about. The default is the organization's."
    )

    @property
    def names(self) -> int:
        """In how many ways it names somebody."""
        return sum(each is not None for each in (self.user_id, self.contact_key, self.entity_id, self.fields))


class SearchMemoryInput(Subject, SearchInput):
    kinds: Annotated[list[MemoryKind], Field(min_length=1)] | None = Field(
        default=None,
        description="Only these. The default is all, or only entries if the filter asks what they alone have.",
    )
    min_relevance: Annotated[float, Field(ge=0, le=1)] = Field(
        default=0,
        description="Leave out the hits below this. At 0.5, a question that nothing answers mostly finds none.",
    )
    everybody: bool = Field(
        default=False, description="Without naming a person, cover everybody's turns, notes and pages. Needs `manage`."
    )


class BriefingInput(Subject):
    question: Words | None = Field(
        default=None, description="Keeps to what bears on it. Without one, the briefing has the latest."
    )
    token_budget: int = Field(default=1500, description="The most that the block may take, from 100 to 200,000.")

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        if self.names > 1 or not (self.names or self.project):
            raise ValueError(
                "Name the person in exactly one way, such as by an entity id, a contact key or a user id, or a project."
            )
        return self
