"""The marks that say that forgotten text is still in the store's files."""

from kith.domain.ids import token
from kith.store.database import Runner
from kith.store.statements import Command, Statement
from kith.store.writer import Transaction

_MARK = Command("scrubs/mark")
_DUE = Statement("scrubs/due", bool)
_CLEAR = Command("scrubs/clear")


async def mark_due(transaction: Transaction) -> None:
    """Every transaction that forgets something calls this."""
    await _MARK.run(transaction, id=token(transaction.org))


async def due(runner: Runner, org: str) -> bool:
    """Whether this organization has forgotten something since the last scrub."""
    return await _DUE.one(runner, ids=[token(org), org])


async def any_due(runner: Runner) -> bool:
    return await _DUE.one(runner)


async def clear(runner: Runner) -> None:
    """For the new store. Any import or deletion that was under way loses its hold, and has to be run again."""
    await _CLEAR.run(runner)
