"""Agents and their lines."""

from collections.abc import Collection, Sequence

from kith.core.changes import Action, Subject, agent_mark
from kith.core.pii.index import indexed
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.notebooks.models.agents import Agent, Line

_AGENTS = Statement("notebooks/agents/list", Agent)
_SWITCH = Command("notebooks/agents/switch")
_LINES = Statement("notebooks/lines/of_agents", tuple[str, list[Line]])
_LINES_BY_IDS = Statement("notebooks/lines/by_ids", Line)
_SAVE_LINES = Command("notebooks/lines/save")
_REMOVE_LINE = Command("notebooks/lines/remove")


async def by_names(runner: Runner, org: str, names: Collection[str] | None) -> dict[str, Agent]:
    """Those of these agents that exist, or all of them, by name."""
    return {
        each.name: each for each in await _AGENTS.all(runner, org=org, names=None if names is None else list(names))
    }


async def switch(transaction: Transaction, name: str, **switches: bool) -> None:
    transaction.record(Subject.AGENT, Action.UPDATED, [name], [agent_mark(transaction.org, name)])
    await _SWITCH.run(transaction, org=transaction.org, name=name, switches=switches, now=transaction.now)


async def lines(runner: Runner, org: str, names: Collection[str]) -> dict[str, list[Line]]:
    """Each agent's lines, oldest first."""
    return dict(await _LINES.all(runner, org=org, names=list(names)))


async def lines_by_ids(runner: Runner, org: str, reach: str | None, ids: Collection[str]) -> dict[str, Line]:
    return {line.id: line for line in await _LINES_BY_IDS.all(runner, org=org, reach=reach, ids=list(ids))}


async def save_lines(transaction: Transaction, action: Action, saved: Sequence[Line]) -> None:
    for line in saved:
        transaction.record(Subject.LINE, action, [line.id], [agent_mark(transaction.org, line.agent)])
    await _SAVE_LINES.run(
        transaction,
        org=transaction.org,
        lines=[indexed(transaction.org, "Line", properties(line)) for line in saved],
        now=transaction.now,
    )


async def remove_line(transaction: Transaction, line: Line) -> None:
    transaction.record(Subject.LINE, Action.DELETED, [line.id], [agent_mark(transaction.org, line.agent)])
    await _REMOVE_LINE.run(transaction, org=transaction.org, id=line.id)
