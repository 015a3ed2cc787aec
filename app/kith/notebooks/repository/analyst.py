"""The answer that each note gives. It is kept on the note's edge from its line, as a place in the line's answers."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from kith.core.changes import Action, Subject
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.notebooks.counting import Sample
from kith.notebooks.models.agents import Line
from kith.notebooks.models.readers import Reader
from kith.search.repository.vectors import VectorStatement

_SAMPLES = VectorStatement("notebooks/analyst/samples", tuple[str, Sample])
_DUE = Statement("notebooks/analyst/due", tuple[str, str])
_SCHEDULE = Command("notebooks/analyst/schedule")
_UNSORTED = Statement("notebooks/analyst/unsorted", tuple[str, str])
_ASSIGN = Statement("notebooks/analyst/assign", str)
_KEEP_MOVED = Statement("notebooks/analyst/keep_moved", str)


async def samples(
    runner: Runner, reader: Reader, generation: int, line_ids: Collection[str], most: int
) -> dict[str, list[Sample]]:
    """Each line's latest notes."""
    found: dict[str, list[Sample]] = {line_id: [] for line_id in line_ids}
    given = {"ids": list(line_ids), "most": most, "generation": generation}
    for line_id, sample in await _SAMPLES.all(runner, **given, **reader.parameters()) if line_ids else ():
        found[line_id].append(sample)
    return found


async def due(runner: Runner, moment: datetime, limit: int) -> list[tuple[str, str]]:
    """The (organization, id) of the lines that a worker should take, longest waiting first."""
    return await _DUE.all(runner, now=moment, limit=limit)


async def schedule(transaction: Transaction, line_id: str, at: datetime | None) -> None:
    await _SCHEDULE.run(transaction, org=transaction.org, id=line_id, at=at)


async def unsorted(runner: Runner, org: str, line_id: str, limit: int) -> list[tuple[str, str]]:
    """The id and words of each."""
    return await _UNSORTED.all(runner, id=line_id, limit=limit, **Reader(org).parameters())


async def assign(
    transaction: Transaction, line: Line, answers: Sequence[tuple[str, str, int]], *, moved: bool = False
) -> None:
    """Each is a note's id, the words that were read, and the answer's place."""
    rows = [{"id": note_id, "content": content, "answer": answer} for note_id, content, answer in answers]
    ids = await _ASSIGN.all(transaction, org=transaction.org, id=line.id, sorting=line.sorting, rows=rows, moved=moved)
    transaction.record(Subject.NOTE, Action.UPDATED, ids)


async def keep_moved(transaction: Transaction, before: Line, places: Mapping[int, int]) -> None:
    """Call it once the line is stored with its next sorting."""
    by_old = {str(old): new for old, new in places.items()}
    ids = await _KEEP_MOVED.all(transaction, org=transaction.org, id=before.id, sorting=before.sorting, places=by_old)
    transaction.record(Subject.NOTE, Action.UPDATED, ids)
