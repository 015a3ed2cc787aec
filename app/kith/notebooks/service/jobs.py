"""Runs noticing in the background, on every gateway.

A conversation is its own job: `due_at` says when a worker should take it. A worker leases it under the organization's
lock, and renews the lease while it reads. Its notes are written only if the lease is still its own, in the commit that
marks the conversation done. A job therefore survives any crash, and takes effect once.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from kith.auth.repository import organizations
from kith.core.concurrency.background import log_errors, wait_at_most
from kith.core.errors import KithError, Unavailable
from kith.core.ids import new_id
from kith.core.time import now
from kith.db.backend import Backend, Service
from kith.db.writer import Transaction
from kith.ml.noticer import Noticer, NoticingFailed
from kith.monitoring.metrics import NOTICING, NOTICING_JOBS
from kith.monitoring.requests import timed
from kith.notebooks.models.conversations import Conversation, NoticingState, Outcome
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import conversations
from kith.notebooks.service.noticing import NoticedNotes, Noticing

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
ATTEMPTS = 5
RETRY_SECONDS = 2.0
"""The wait after a first failure. It grows fourfold with each."""
AT_ONCE = 4
_POLL_SECONDS = 1.0


class Jobs(Service):
    def __init__(self, backend: Backend, noticing: Noticing, noticer: Noticer) -> None:
        super().__init__(backend)
        self._noticing = noticing
        self._noticer = noticer
        self._woken = asyncio.Event()
        self._expected = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    def expect_work(self) -> None:
        """Have the model fetched, without waiting for it."""
        self._expected.set()
        self.wake()

    async def fetch_model(self) -> None:
        """Runs until the model is there. If it cannot be fetched now, the first job tries again."""
        await self._expected.wait()
        try:
            await self._noticer.prepare()
        except NoticingFailed as failure:
            log.warning("%s", failure.message)

    async def work(self) -> None:
        """Runs until it is cancelled."""
        running: set[str] = set()

        async def attempt(org: str, conversation_id: str) -> None:
            try:
                await self.run(org, conversation_id)
            except Unavailable:
                await asyncio.sleep(_POLL_SECONDS)
            except Exception:
                log.exception("Noticing %s was interrupted, and will be tried again", conversation_id)
                await asyncio.sleep(_POLL_SECONDS)
            running.remove(conversation_id)
            self.wake()

        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                for org, due_id in await self._due():
                    if due_id not in running and len(running) < AT_ONCE:
                        running.add(due_id)
                        tasks.create_task(attempt(org, due_id))
                await wait_at_most(_POLL_SECONDS, self._woken)

    async def run(self, org: str, conversation_id: str) -> None:
        """Make one attempt at a conversation, if it is due and no other worker has it."""
        job = await self._writer.write(org, lambda transaction: _claim(transaction, conversation_id))
        if job is None or job.lease is None:
            return
        reading = asyncio.ensure_future(self._read(org, job))
        try:
            while not (await asyncio.wait([reading], timeout=LEASE.total_seconds() / 3))[0]:
                if not await self._holding(org, job, _renewed):
                    return
        except asyncio.CancelledError:
            with suppress(KithError):
                await self._holding(org, job, _released)
            raise
        finally:
            reading.cancel()
        left = await self._holding(
            org, job, lambda transaction, current: self._conclude(transaction, current, job.turn_count, reading)
        )
        if left:
            NOTICING_JOBS.add(left.noticing.name.lower())

    async def _read(self, org: str, job: Conversation) -> NoticedNotes:
        with timed(NOTICING):
            return await self._noticing.read(org, job)

    async def _due(self) -> list[tuple[str, str]]:
        with log_errors(log, "Looking for conversations to notice failed"):
            return await conversations.due(self._database, now(), AT_ONCE)
        return []

    async def _holding(
        self, org: str, job: Conversation, change: Callable[[Transaction, Conversation], Awaitable[Conversation]]
    ) -> Conversation | None:
        """Change the job and return it, unless it has been erased or another worker has taken it over."""

        async def work(transaction: Transaction) -> Conversation | None:
            current = (await conversations.by_ids(transaction, Reader(org), [job.id])).get(job.id)
            if current is None or current.lease != job.lease:
                return None
            changed = await change(transaction, current)
            await conversations.update(transaction, [changed])
            return changed

        return await self._writer.write(org, work)

    async def _conclude(
        self, transaction: Transaction, job: Conversation, turns_read: int, reading: "asyncio.Future[NoticedNotes]"
    ) -> Conversation:
        failure = reading.exception()
        if failure is None:
            if not (await organizations.current(transaction)).notebooks:
                return _closed(job, NoticingState.OFF, Outcome.NOT_ENTITLED)
            outcome = await self._noticing.write(transaction, job, reading.result())
            if job.turn_count > turns_read:  # It was continued meanwhile.
                return replace(job, noticed_turns=turns_read, lease=None, attempts=0, due_at=transaction.now)
            return _closed(job, NoticingState.DONE, outcome)
        if not isinstance(failure, NoticingFailed):
            log.error("Noticing %s failed", job.id, exc_info=failure)
            failure = NoticingFailed("Something went wrong in Kith. Its log has the details.")
        if not failure.retryable or job.attempts >= ATTEMPTS:
            log.warning("Gave up noticing %s: %s", job.id, failure.message)
            return _closed(job, NoticingState.FAILED, failure.message)
        wait = failure.retry_after or RETRY_SECONDS * 4 ** (job.attempts - 1)
        return replace(job, lease=None, reason=failure.message, due_at=transaction.now + timedelta(seconds=wait))


async def _claim(transaction: Transaction, conversation_id: str) -> Conversation | None:
    job = (await conversations.by_ids(transaction, Reader(transaction.org), [conversation_id])).get(conversation_id)
    if job is None or job.due_at is None or job.due_at > transaction.now:
        return None
    job = replace(job, ended_at=job.ended_at or transaction.now)
    if job.noticing is not NoticingState.PENDING:
        job = _closed(job, job.noticing, job.reason)
    elif not (await organizations.current(transaction)).notebooks:
        job = _closed(job, NoticingState.OFF, Outcome.NOT_ENTITLED)
    elif job.attempts >= ATTEMPTS:
        job = _closed(job, NoticingState.FAILED, f"Noticing was interrupted {ATTEMPTS} times.")
    else:
        job = replace(job, lease=new_id("lease"), attempts=job.attempts + 1, due_at=transaction.now + LEASE)
    await conversations.update(transaction, [job])
    return job


async def _renewed(transaction: Transaction, job: Conversation) -> Conversation:
    return replace(job, due_at=transaction.now + LEASE)


async def _released(transaction: Transaction, job: Conversation) -> Conversation:
    """A gateway that shuts down hands its job on at once, and the attempt does not count."""
    return replace(job, lease=None, attempts=job.attempts - 1, due_at=transaction.now)


def _closed(job: Conversation, state: NoticingState, reason: str | None) -> Conversation:
    vetoes = job.vetoes if state is NoticingState.FAILED else []
    return replace(job, noticing=state, reason=reason, lease=None, due_at=None, vetoes=vetoes)
