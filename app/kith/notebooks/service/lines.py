"""Lines: a user's own words for what an agent should pick up, and the questions that they are counted by."""

from collections.abc import Callable, Collection
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.changes import Action
from kith.core.errors import Conflict, LimitExceeded, existing
from kith.core.ids import new_id
from kith.core.redaction import redact
from kith.db.idempotency import idempotency_id, once, repeated, write_once
from kith.db.writer import Transaction
from kith.notebooks import counting
from kith.notebooks.models.agents import (
    AddLineInput,
    CountLineInput,
    Line,
    NotebookBounds,
    RewordLineInput,
    check_not_platform,
)
from kith.notebooks.models.readers import notebook_of, require_notebooks, sight_of
from kith.notebooks.repository import agents, analyst, note_lists
from kith.notebooks.service.jobs import Jobs
from kith.search.service.backend import SearchBackend, SearchService


class Lines(SearchService):
    def __init__(self, backend: SearchBackend, bounds: NotebookBounds, jobs: Jobs) -> None:
        super().__init__(backend)
        self._bounds = bounds
        self._jobs = jobs

    async def add(self, caller: Caller, wanted: AddLineInput) -> Line:
        require_notebooks(caller, Permission.MANAGE)
        agent, text, most = notebook_of(caller, wanted.agent), self._worded(wanted.text), self._bounds.lines
        check_not_platform(agent)

        async def create(transaction: Transaction) -> str:
            line = Line(new_id("line"), agent, text, wanted.about, transaction.now)
            others = (await agents.lines(transaction, caller.org, [agent]))[agent]
            if same := next(filter(line.repeats, others), None):
                return same.id
            if len(others) >= most:
                message = f"An agent can have at most {most} lines. Remove one first."
                raise LimitExceeded(message, bound="lines", limit=most)
            await agents.save_lines(transaction, Action.CREATED, [line])
            return line.id

        async def work(transaction: Transaction) -> Line:
            line_id = await once(transaction, idempotency_id(caller, "line", wanted), create, str)
            return await _existing(transaction, caller, line_id)

        line = await self._writer.write(caller.org, work)
        self._jobs.expect_work()
        return line

    async def reword(self, caller: Caller, wanted: RewordLineInput) -> Line:
        require_notebooks(caller, Permission.MANAGE)
        text = wanted.text and self._worded(wanted.text)

        def change(line: Line) -> Line:
            changed = replace(line, text=text or line.text, about=wanted.about or line.about)
            if changed != line and line.question is not None:
                raise Conflict(
                    "The Analyst counts this line, so it cannot be reworded or moved. Stop counting it first."
                )
            return changed

        return await self._change(caller, wanted.id, change, "reword_line", wanted)

    async def remove(self, caller: Caller, line_id: str) -> str:
        require_notebooks(caller, Permission.MANAGE)

        async def work(transaction: Transaction) -> str:
            await agents.remove_line(transaction, await _existing(transaction, caller, line_id))
            await audit.record(transaction, caller, "remove_line", line_id)
            return line_id

        return await write_once(self._writer, caller, work, str, "remove_line", line_id)

    async def count(self, caller: Caller, wanted: CountLineInput) -> Line:
        require_notebooks(caller, Permission.MANAGE)
        question = redact(wanted.question).text
        named = [redact(answer).text for answer in wanted.answers or ()]
        answers = list({answer.casefold(): answer for answer in named}.values()) or None
        return await self._change(
            caller, wanted.id, lambda line: replace(line, question=question, answers=answers), "count_line", wanted
        )

    async def stop_counting(self, caller: Caller, line_id: str) -> Line:
        require_notebooks(caller, Permission.MANAGE)
        return await self._change(
            caller, line_id, lambda line: replace(line, question=None, answers=None), "stop_counting"
        )

    async def of_agents(self, caller: Caller, names: Collection[str]) -> dict[str, list[Line]]:
        """A key that manages lines may see them. A bound one finds other agents' empty."""
        require_notebooks(caller, Permission.MANAGE if caller.may(Permission.MANAGE) else Permission.READ)
        reached = [name for name in names if caller.bound_agent in (None, name)]
        return await agents.lines(self._database, caller.org, reached)

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Line]:
        """The lines of notes that the caller was already shown."""
        return await agents.lines_by_ids(self._database, caller.org, caller.bound_agent, ids)

    async def note_counts(self, caller: Caller, ids: Collection[str]) -> dict[str, int]:
        return await note_lists.line_counts(self._database, sight_of(caller), ids)

    def _worded(self, text: str) -> str:
        if len(text := text.strip()) > (most := self._bounds.line_length):
            message = f"A line can be at most {most} characters long."
            raise LimitExceeded(message, bound="lineLength", limit=most, field="text")
        return redact(text).text

    async def _change(self, caller: Caller, line_id: str, change: Callable[[Line], Line], *request: object) -> Line:
        async def work(transaction: Transaction) -> Line:
            line = await _existing(transaction, caller, line_id)
            if await repeated(transaction, idempotency_id(caller, *request, line_id)):
                return line
            changed = change(line)
            others = (await agents.lines(transaction, caller.org, [line.agent]))[line.agent]
            if not changed.repeats(line) and any(map(changed.repeats, others)):
                raise Conflict("The agent has a line with these words already.")
            if (changed.question, changed.answers) != (line.question, line.answers):
                sort_at = transaction.now if changed.answers else None
                changed = replace(changed, sorting=line.sorting + 1, sort_at=sort_at)
            await agents.save_lines(transaction, Action.UPDATED, [changed])
            if changed.question == line.question and changed.answers and changed.answers != line.answers:
                old, new = counting.places(line), counting.places(changed)
                await analyst.keep_moved(transaction, line, {old[name]: new[name] for name in old.keys() & new.keys()})
            return changed

        return await self._writer.write(caller.org, work)


async def _existing(transaction: Transaction, caller: Caller, line_id: str) -> Line:
    found = await agents.lines_by_ids(transaction, caller.org, caller.bound_agent, [line_id])
    return existing(found.get(line_id), "line")
