"""The links from statements to those that they replace, and the queue of statements that are yet to be compared."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from kith.core.changes import Action, Subject
from kith.core.time import micros
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.search.repository.vectors import VectorStatement


class Due(NamedTuple):
    id: str
    queued: int | None
    near: list[str]


class Stated(NamedTuple):
    id: str
    words: str
    """Its first passage's, which tell whether it has been reworded."""
    text: str
    vector: list[float]


_DUE = Statement("search/replacements/due", tuple[str, str])
_DUE_IN = Statement("search/replacements/due_in", str)
_NEIGHBOURS = VectorStatement("search/replacements/neighbours", tuple[list[Due], list[Stated]])
_LINK = Command("search/replacements/link")
_UNLINK = Statement("search/replacements/unlink", list[str])
_VETO = Command("search/replacements/veto")


async def due(runner: Runner, limit: int) -> list[tuple[str, str]]:
    """Organizations and ids."""
    return await _DUE.all(runner, limit=limit)


async def due_in(runner: Runner, org: str, conversation_id: str, limit: int) -> list[str]:
    return await _DUE_IN.all(runner, org=org, id=conversation_id, limit=limit)


async def neighbours(
    runner: Runner, org: str, ids: Sequence[str], generation: int, each: int, characters: int
) -> tuple[list[Due], list[Stated]]:
    """The second list is in the order in which the statements were made."""
    return await _NEIGHBOURS.one(runner, org=org, ids=ids, generation=generation, each=each, characters=characters)


async def link(transaction: Transaction, compared: Sequence[Due], links: Sequence[tuple[Stated, Stated]]) -> None:
    """Each pair is an old statement and one that replaces it."""
    ids = [*(each.id for each in compared), *(old.id for old, _ in links)]
    transaction.record(Subject.STATEMENT, Action.UPDATED, ids)
    await transaction.defer(
        _LINK,
        org=transaction.org,
        links=[[old.id, old.words, new.id, new.words] for old, new in links],
        compared=[[each.id, each.queued] for each in compared],
    )


async def review(transaction: Transaction, ids: Collection[str], *, unlink: bool = False) -> None:
    """Call once these memories have changed, or with `unlink` before their words go."""
    if ids:
        queued = micros(transaction.now)
        freed = await _UNLINK.one(transaction, org=transaction.org, ids=list(ids), all=unlink, queued=queued)
        transaction.record(Subject.STATEMENT, Action.UPDATED, freed)


async def undo(transaction: Transaction, old_id: str) -> None:
    await _VETO.run(transaction, org=transaction.org, id=old_id, now=transaction.now)
    await review(transaction, [old_id])
