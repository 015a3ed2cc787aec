"""Putting turns into search, and withdrawing them, as steps of a larger write."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from kith.core.concurrency.offload import compute
from kith.core.text.words import query_terms
from kith.db.writer import Transaction
from kith.notebooks.exchanges import AROUND, exchange, likeliest_sources, telling_terms
from kith.notebooks.models.notes import Note, NoteScope
from kith.notebooks.models.readers import Reader
from kith.notebooks.models.turns import StoredTurn, turn_place, turn_space
from kith.notebooks.repository import turns
from kith.search.models import Facet, Passage, Scope
from kith.search.service.indexing import Indexer


class Embedded(dict[str, Sequence[Passage]]):
    """Passages by their texts. Fill it before taking the lock, and again under it with whatever has changed."""

    async def fill(self, indexer: Indexer, texts: Iterable[str]) -> None:
        if missing := list({text: None for text in texts if text not in self}):
            said = [text for text in missing if text.strip()]
            made = dict(zip(said, await indexer.split_passages(said), strict=True))
            self.update({text: made.get(text, ()) for text in missing})


async def withdraw(transaction: Transaction, said: Iterable[StoredTurn]) -> list[StoredTurn]:
    """Returns those that were searchable."""
    distinct = {turn.id: turn for turn in said}.values()
    await turns.update(transaction, [(turn, replace(turn.unsearchable(), withdrawn=True)) for turn in distinct], {})
    return [turn for turn in distinct if turn.searchable]


async def exchanges(transaction: Transaction, wanted: Sequence[tuple[str, Collection[str]]]) -> list[StoredTurn]:
    """The exchange of each turn with these ids, given the terms that were noted from it."""
    places = [(place, noted) for turn_id, noted in wanted if (place := turn_place(turn_id))]
    stretches = [(conversation, position - 1, AROUND) for (conversation, position), _ in places]
    found = await turns.stretches(transaction, Reader(transaction.org), stretches)
    return [
        turn
        for around, ((_, position), noted) in zip(found, places, strict=True)
        for turn in exchange(around, position, noted)
    ]


async def withdraw_sources(transaction: Transaction, forgotten: Sequence[Note]) -> None:
    """Withdraw the exchanges that these notes came from, and those in which the same person said the same."""
    org = transaction.org
    size = sum(len(note.content) for note in forgotten)
    noted = await compute(size, lambda: {note.id: telling_terms(note.content) for note in forgotten})
    sources = [(turn_id, noted[note.id]) for note in forgotten for turn_id in note.turn_ids or ()]

    unplaced = [note for note in forgotten if note.turn_ids is None and note.conversation_id]
    held = await turns.of_conversations(transaction, Reader(org), {note.conversation_id or "" for note in unplaced})
    for note in unplaced:
        before = [turn for turn in held[note.conversation_id or ""] if turn.at <= note.created_at]
        likeliest = await compute(sum(len(t.text) for t in before), partial(likeliest_sources, before, noted[note.id]))
        sources += [(turn.id, noted[note.id]) for turn in likeliest]

    personal = [note for note in forgotten if note.scope is NoteScope.PER_CONTACT and noted[note.id]]
    alike = [
        (_said_to(org, note), query_terms(note.content, transaction.language))
        for note in personal
        if not note.set_aside
    ]
    sources += [(turn_id, set[str]()) for ids in await turns.holding(transaction, org, alike) for turn_id in ids]
    await withdraw(transaction, await exchanges(transaction, sources))


def _said_to(org: str, note: Note) -> Scope:
    return Scope([turn_space(org, note.agent, note.contact_key or "")], {Facet.AUDIENCE: [note.audience]})
