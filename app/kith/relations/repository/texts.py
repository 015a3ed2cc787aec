"""The texts that relations are taken from."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from kith.core.changes import Action, Subject
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.db.writer import Transaction
from kith.relations.mentions import Written
from kith.relations.models import Relation


class Source(NamedTuple):
    id: str
    written: Written
    author: str
    said_at: datetime
    speaker_key: str | None
    """The contact key of whom its "I" stands for: a note's or a turn's contact, or an entry's user."""
    linked: list[str] | None
    """An entry's entities. None for one about a person, a note or a turn, which may be somebody's own word."""
    relations: list[Relation]


_SOURCES = Statement("relations/text/sources", Source)
_ENDS = Statement("relations/text/ends", list[tuple[str, str]])
_SETTLE = Statement("relations/text/settle", str)


async def sources(runner: Runner, org: str, ids: Collection[str], *, quoted: bool = False) -> list[Source]:
    return await _SOURCES.all(runner, org=org, ids=list(ids), quoted=quoted or None) if ids else []


async def ends(runner: Runner, org: str, named: Sequence[tuple[str, Sequence[str]]]) -> list[tuple[str, str] | None]:
    """For each entity and the words that named it: its id now and its `via`, or None if it has been erased."""
    rows = await _ENDS.all(runner, org=org, rows=[[each, list(said)] for each, said in named]) if named else []
    return [next(iter(row), None) for row in rows]


async def settle(transaction: Transaction, subject_ids: Collection[str]) -> None:
    if subject_ids:
        changed = await _SETTLE.all(transaction, org=transaction.org, ids=list(set(subject_ids)), now=transaction.now)
        transaction.record(Subject.RELATION, Action.UPDATED, changed)
