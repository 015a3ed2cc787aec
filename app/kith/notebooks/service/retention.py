"""Deletes what has expired, as forgetting does."""

from dataclasses import replace
from functools import partial

from kith.auth.repository import audit
from kith.auth.service.organizations import local_caller
from kith.core.organization import Organization
from kith.core.time import now
from kith.db import idempotency, scrub_marks
from kith.db.backend import Service
from kith.db.writer import Transaction
from kith.notebooks.models.notes import NoteScope
from kith.notebooks.repository import conversations, notes, retention, turns
from kith.notebooks.service.conversations.turns import withdraw_sources

_AT_ONCE = 500
"""So many go in one commit, so that a new retention period does not hold the organization's lock for long."""


class Retention(Service):
    async def sweep(self) -> None:
        await idempotency.drop_expired(self._database)
        for organization in await retention.organizations(self._database, now()):
            while await self._writer.write(organization.id, partial(_expire, organization), vital=True):
                pass


async def _expire(organization: Organization, transaction: Transaction) -> bool:
    """Delete some, and say whether more may be left."""
    old_notes, old = await retention.notes(transaction, _AT_ONCE), await retention.transcripts(transaction, _AT_ONCE)
    if not old_notes and not old:
        return False
    await withdraw_sources(transaction, [note for note in old_notes if note.scope is not NoteScope.PER_SESSION])
    await notes.delete(transaction, old_notes)
    await turns.delete(transaction, [each.id for each in old])
    await conversations.update(transaction, [replace(each, transcript_expired=True, vetoes=[]) for each in old])
    await scrub_marks.mark_due(transaction)
    await audit.record(transaction, local_caller(organization), "expire", None)
    return max(len(old_notes), len(old)) >= _AT_ONCE
