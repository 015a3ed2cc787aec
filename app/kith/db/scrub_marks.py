"""The marks that say that forgotten text is still in the store's files."""

from kith.core.ids import token
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction

_MARK = Command("db/scrub_marks/mark")
_STANDING = Statement("db/scrub_marks/standing", tuple[str, str])
_DUE = Statement("db/scrub_marks/due", bool)
_CLEAR = Command("db/scrub_marks/clear")


async def mark_due(transaction: Transaction) -> None:
    """Every transaction that forgets something calls this."""
    await _MARK.run(transaction, id=token(transaction.org))


async def due(runner: Runner, org: str) -> bool:
    """Whether this organization has forgotten something since the last scrub."""
    return await _DUE.one(runner, ids=[token(org), org])


async def any_due(runner: Runner) -> bool:
    return await _DUE.one(runner)


async def standing(runner: Runner) -> list[tuple[str, str]]:
    return await _STANDING.all(runner)


async def clear(runner: Runner, marks: list[tuple[str, str]]) -> None:
    """For the new store: remove the marks that have not been made again since they were `standing`.

    Any import or deletion that was under way loses its hold, and has to be run again.
    """
    await _CLEAR.run(runner, marks=marks)
