"""Turns. Each function that writes keeps their passages in step."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from kith.core.changes import Action, Subject
from kith.core.errors import Invalid
from kith.core.pagination import Slice, Window
from kith.core.pii.index import indexed
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.readers import Reader
from kith.notebooks.models.turns import MOST_TURNS, StoredTurn
from kith.search.models import Passage, Scope
from kith.search.repository import lucene, passages

_STRETCHES = Statement("notebooks/turns/of_conversations", list[StoredTurn])
_SEARCHABLE = Statement("notebooks/turns/searchable", str)
_HOLDING = Statement("notebooks/turns/holding", list[str])
_ADD = Command("notebooks/turns/add")
_UPDATE = Command("notebooks/turns/update")
_DELETE = Command("notebooks/turns/delete")

Embedded = Mapping[str, Sequence[Passage]]
"""Passages by their turns' texts."""


async def stretches(runner: Runner, reader: Reader, wanted: Sequence[tuple[str, int, int]]) -> list[list[StoredTurn]]:
    """For each conversation, first position and count: those turns."""
    return await _STRETCHES.all(runner, stretches=wanted, **reader.parameters()) if wanted else []


async def of_conversations(
    runner: Runner, reader: Reader, ids: Collection[str], start: int = 0, limit: int = MOST_TURNS
) -> dict[str, list[StoredTurn]]:
    return dict(zip(ids, await stretches(runner, reader, [(each, start, limit) for each in ids]), strict=True))


async def pages(runner: Runner, reader: Reader, ids: Collection[str], window: Window) -> dict[str, Slice[StoredTurn]]:
    if window.after and not (window.after.id.isdecimal() and len(window.after.id) < 10):
        raise Invalid("`after` must be the end cursor of an earlier page of turns.", field="after")
    start = int(window.after.id) + 1 if window.after else 0
    found = await of_conversations(runner, reader, ids, start, window.first + 1)
    return {conversation_id: window.slice(rows, StoredTurn.cursor) for conversation_id, rows in found.items()}


async def holding(runner: Runner, org: str, wanted: Sequence[tuple[Scope, Collection[str]]]) -> list[list[str]]:
    """For each scope and some terms, the ids of the turns that have them all."""
    queries = [lucene.within(scope, " ".join(f"+words:{lucene.quoted(t)}" for t in terms)) for scope, terms in wanted]
    return await _HOLDING.all(runner, org=org, queries=queries) if queries else []


async def add(transaction: Transaction, added: Sequence[StoredTurn], embedded: Embedded) -> None:
    """Append turns to one conversation."""
    if added:
        rows = [_properties(transaction.org, turn) for turn in added]
        await transaction.defer(_ADD, org=transaction.org, id=added[0].conversation_id, turns=rows)
        await _index(transaction, [turn for turn in added if turn.searchable], embedded)


async def update(
    transaction: Transaction, changes: Iterable[tuple[StoredTurn, StoredTurn]], embedded: Embedded
) -> None:
    """Replace each first turn by the second. Only those that become searchable need be `embedded`."""
    org, changed = transaction.org, [(old, new) for old, new in changes if old != new]
    if not changed:
        return
    transaction.record(Subject.CONVERSATION, Action.UPDATED, (new.conversation_id for _, new in changed))
    await _unindex(transaction, [old.id for old, new in changed if old.searchable and not new.searchable])
    await _UPDATE.run(transaction, org=org, turns=[_properties(org, new) for _, new in changed])
    await _index(transaction, [new for old, new in changed if new.searchable and not old.searchable], embedded)
    if kept := [new.passage_metadata(org) for old, new in changed if old.searchable and new.searchable]:
        transaction.record(Subject.TURN, Action.UPDATED, (each.owner for each in kept))
        await passages.move(transaction, kept)
        await passages.refile(transaction, kept)


async def refile(transaction: Transaction, changed: Iterable[Conversation]) -> None:
    """Have turns follow their conversations' audiences and contact keys."""
    held = {each.id: each for each in changed if each.searchable}
    found = await of_conversations(transaction, Reader(transaction.org), held)
    await update(transaction, [(turn, held[i].filed(turn)) for i, said in found.items() for turn in said], {})


async def delete(transaction: Transaction, conversation_ids: Collection[str]) -> None:
    ids = list(conversation_ids)
    await _unindex(transaction, await _SEARCHABLE.all(transaction, org=transaction.org, ids=ids))
    await _DELETE.run(transaction, org=transaction.org, ids=ids)


async def _index(transaction: Transaction, turns: Sequence[StoredTurn], embedded: Embedded) -> None:
    transaction.record(Subject.TURN, Action.CREATED, (turn.id for turn in turns))
    await passages.add(transaction, [(turn.passage_metadata(transaction.org), embedded[turn.text]) for turn in turns])


async def _unindex(transaction: Transaction, ids: Sequence[str]) -> None:
    transaction.record(Subject.TURN, Action.DELETED, ids)
    await passages.remove(transaction, ids)


def _properties(org: str, turn: StoredTurn) -> dict[str, object]:
    return indexed(org, "Turn", properties(turn)) | {"org": org, "id": turn.id if turn.searchable else None}
