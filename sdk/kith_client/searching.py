"""Searching entries, and a user's notes with them."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, Literal

from kith_client._connection import Request
from kith_client._operations import query
from kith_client._shapes import wire
from kith_client._steps import Steps
from kith_client.entries import Entry, EntryType
from kith_client.errors import Forbidden
from kith_client.notebooks import RECALL_NOTES, Note


@dataclass(frozen=True, slots=True)
class Hit:
    """An entry or a note that a search found. Scores compare the hits of one search only."""

    id: str
    entry_type: EntryType | Literal["note"]
    title: str
    content: str
    """An entry that has only a title has it here too."""
    score: float
    entry: Entry | None = None
    note: Note | None = None


@dataclass(frozen=True, slots=True)
class _EntryHit:
    score: float
    entry: Entry


_SEARCH = query("search(query: String!, filter: EntryFilter, limit: Int!, rerank: Boolean!)", list[_EntryHit])
_VARIABLES = ", ".join(dict.fromkeys(f"{_SEARCH.variables}, {RECALL_NOTES.variables}".split(", ")))
WITH_NOTES = f"query({_VARIABLES}) {_SEARCH.selection[:-1]} {RECALL_NOTES.selection[1:]}"


def entries(asked: dict[str, Any]) -> Steps[list[Hit]]:
    return _entry_hits((yield from _SEARCH(**asked)))


def entries_and_notes(asked: dict[str, Any], contact_key: str, agent: str | None) -> Steps[list[Hit]]:
    try:
        data = yield Request(
            WITH_NOTES, wire(asked | {"scope": "per_contact", "contact_key": contact_key, "agent": agent})
        )
    except Forbidden:
        # The organization has no notebooks. If the key itself is at fault, this is refused too.
        return (yield from entries(asked))
    noted = [
        Hit(hit.note.id, "note", hit.note.content, hit.note.content, hit.score, note=hit.note)
        for hit in RECALL_NOTES.read(data)
    ]
    return interleaved(asked["query"], noted, _entry_hits(_SEARCH.read(data)))[: asked["limit"]]


def interleaved(question: str, notes: list[Hit], found: list[Hit]) -> list[Hit]:
    """Two rankings as one. Their scores cannot be compared, so they take turns, and each keeps its order.

    Of two hits with the same rank, the one with more of the question's words goes first, and otherwise the note.
    """
    if not notes or not found:
        return notes or found
    asked = _words(question)
    merged: list[Hit] = []
    for pair in zip_longest(notes, found):
        merged += sorted(filter(None, pair), key=lambda hit: -len(asked & _words(f"{hit.title} {hit.content[:2000]}")))
    return [replace(hit, score=1 / place) for place, hit in enumerate(merged, 1)]


def _words(text: str) -> set[str]:
    """The beginnings of the words, which most inflections share. The shortest words say little."""
    return {word[:5] for word in re.findall(r"\w{4,}", text.casefold())}


def _entry_hits(hits: list[_EntryHit]) -> list[Hit]:
    return [
        Hit(entry.id, entry.entry_type, entry.title, entry.content or entry.title, hit.score, entry)
        for hit in hits
        for entry in [hit.entry]
    ]
