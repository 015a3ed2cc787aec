"""Sorting a counted line's notes in the background, moving one by hand, and reading the tallies.

A line is its own job: `sort_at` says when a worker should take it. A worker leases it by putting that off, and a new
note brings it forward again. Two workers that sort one note only waste time, since the first answer stays.
"""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from kith.auth.repository import audit, organizations
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, Invalid, existing
from kith.core.time import now
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entities.repository import key_holders
from kith.ml.noticer import Noticer, NoticingFailed
from kith.notebooks import counting
from kith.notebooks.counting import Tallies
from kith.notebooks.models.agents import Line, MoveNoteInput
from kith.notebooks.models.readers import reach_of, require_notebooks, sight_of
from kith.notebooks.repository import agents, note_lists
from kith.notebooks.repository import analyst as repository
from kith.search.service.backend import SearchBackend, SearchService

log = logging.getLogger(__name__)

COUNTED_NOTES = 10_000
"""The tallies cover a line's latest notes, up to this many."""
BATCH = 16
"""How many notes are sorted before other lines, and conversations, have their turn."""
LEASE = timedelta(minutes=1)
"""Also the wait after a failure."""


class Analyst(SearchService):
    def __init__(self, backend: SearchBackend, noticer: Noticer) -> None:
        super().__init__(backend)
        self._noticer = noticer

    async def tallies(self, caller: Caller, ids: Collection[str]) -> dict[str, Tallies]:
        """Of the counted lines among these, from the notes that the caller may read."""
        database, (generation, embedder) = self._database, self._embedders.current
        lines = await agents.lines_by_ids(database, caller.org, caller.bound_agent, ids)
        counted = [line.id for line in lines.values() if line.question]
        found = await repository.samples(database, sight_of(caller), generation.number, counted, COUNTED_NOTES)
        keys = {sample.contact_key for samples in found.values() for sample in samples if sample.contact_key}
        held = await key_holders.of(database, caller.org, keys)
        people = {key: holders[0].id for key, holders in held.items() if len(holders) == 1}
        tallies = {}
        for line_id, samples in found.items():
            if (line := lines[line_id]).answers:
                names = [counting.answer_at(line, sample.answer) for sample in samples]
            else:
                [question] = await embedder.embed_passages([line.question or ""])
                names = await asyncio.to_thread(counting.grouped, samples, question, embedder.calibration.passages)
            tallies[line_id] = await asyncio.to_thread(counting.tally, line, samples, names, people)
        return tallies

    async def move(self, caller: Caller, wanted: MoveNoteInput) -> Line:
        require_notebooks(caller, Permission.MANAGE)

        async def work(transaction: Transaction) -> Line:
            notes = await note_lists.by_ids(transaction, reach_of(caller), [wanted.id])
            note = existing(notes.get(wanted.id), "note")
            lines = await agents.lines_by_ids(transaction, caller.org, caller.bound_agent, note.line_ids)
            if (line := lines.get(wanted.line_id)) is None:
                raise Invalid("This note does not answer that line.", field="line_id")
            if await repeated(transaction, idempotency_id(caller, "move_note", wanted)):
                return line
            if not line.answers:
                raise Conflict("A note can only be moved between named answers. Count this line with some first.")
            if (place := counting.places(line).get(wanted.answer.casefold())) is None:
                raise Invalid(f"This is none of the line's answers, nor `{counting.OTHER}`.", field="answer")
            await repository.assign(transaction, line, [(note.id, note.content, place)], moved=True)
            await audit.record(transaction, caller, "move_note", note.id)
            return line

        return await self._writer.write(caller.org, work)

    async def sort_due(self) -> None:
        while due := await repository.due(self._database, now(), BATCH):
            for org, line_id in due:
                await self.sort(org, line_id)

    async def sort(self, org: str, line_id: str) -> None:
        """Sort one batch of a line's notes, if it is due and no other worker has it."""
        line = await self._writer.write(org, lambda transaction: _claim(transaction, line_id))
        if line is None:
            return None
        waiting = await repository.unsorted(self._database, org, line_id, BATCH) if line.answers else []
        named = [answer for answer in line.answers or () if answer.casefold() != counting.OTHER.casefold()]
        given: list[str | None] = [None] * len(waiting)
        try:
            if named and waiting:
                given = await self._noticer.sort(line.question or "", named, [content for _, content in waiting])
        except NoticingFailed as failure:
            log.warning("Sorting the notes of %s failed, and will be tried again: %s", line_id, failure.message)
            later = now() + max(LEASE, timedelta(seconds=failure.retry_after or 0))
            return await self._writer.write(org, lambda transaction: repository.schedule(transaction, line_id, later))
        places = counting.places(line)
        answers = [(*note, places[(a or counting.OTHER).casefold()]) for note, a in zip(waiting, given, strict=True)]

        async def keep(transaction: Transaction) -> None:
            await repository.assign(transaction, line, answers)
            if (await agents.lines_by_ids(transaction, org, None, [line_id])).get(line_id) == line:
                await repository.schedule(transaction, line_id, transaction.now if len(waiting) == BATCH else None)

        return await self._writer.write(org, keep)


async def _claim(transaction: Transaction, line_id: str) -> Line | None:
    line = (await agents.lines_by_ids(transaction, transaction.org, None, [line_id])).get(line_id)
    if line is None or line.sort_at is None or line.sort_at > transaction.now:
        return None
    await repository.schedule(transaction, line_id, until := transaction.now + LEASE)
    return replace(line, sort_at=until) if (await organizations.current(transaction)).notebooks else None
