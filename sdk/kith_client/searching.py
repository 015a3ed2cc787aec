"""What a search finds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from kith_client._internal.operations import mutation, query
from kith_client._internal.shapes import At
from kith_client.conversations import Turn
from kith_client.entries import Entry, EntryType
from kith_client.notebooks import Note

MemoryKind = Literal["entry", "note", "turn", "page", "relation"]


@dataclass(frozen=True, slots=True)
class Outdated:
    """Says that a later statement has replaced a memory, as a new address replaces the old."""

    by: str
    """The id of that statement's entry, note or turn."""
    since: datetime


@dataclass(frozen=True, slots=True)
class Hit:
    """An entry, a note, a turn, a page or a relation that a search found."""

    id: Annotated[str, At("memoryId")]
    kind: MemoryKind
    excerpt: str
    """The sentences that matched, with the date beside words such as "last Tuesday"."""
    content: str
    """All of its words. An entry that has only a title has that here."""
    relevance: float
    """From 0 to 1: how likely it is to bear on the question. It means the same in every search."""
    score: float
    """It compares the hits of one search only."""
    occurred_at: datetime
    source: str
    """A synced file with its page or heading, another entry's source id or else its author, a note's agent, a turn's
    conversation, or a page's folder and key."""
    entry: Entry | None = None
    note: Note | None = None
    turn: Turn | None = None
    outdated: Outdated | None = None
    mention: bool = False
    """Whether it only mentions whom the search names, and has no link to them."""
    via: str | None = None
    """The relations that lead to it from an entity that the question names, in words."""

    @property
    def entry_type(self) -> EntryType | MemoryKind:
        return self.entry.entry_type if self.entry else self.kind

    @property
    def title(self) -> str:
        return self.entry.title if self.entry else self.source if self.kind == "page" else self.content


SEARCH = query(
    "searchMemory(query: String!, contactKey: String, fields: JSON, agent: String, kinds: [MemoryKind!], "
    "filter: EntryFilter, limit: Int!, minRelevance: Float!, everybody: Boolean!, rerank: Boolean!, timeZone: String)",
    list[Hit],
)
UNDO_REPLACEMENT = mutation("undoReplacement(id: ID!)", bool)
