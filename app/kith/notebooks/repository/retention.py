"""Finds what has outlived its time."""

from datetime import datetime

from kith.core.organization import Organization
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.db.writer import Transaction
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.notes import Note

_ORGANIZATIONS = Statement("notebooks/retention/organizations", Organization)
_NOTES = Statement("notebooks/retention/notes", Note)
_TRANSCRIPTS = Statement("notebooks/retention/transcripts", Conversation)


async def organizations(runner: Runner, moment: datetime) -> list[Organization]:
    """Those that have something to delete."""
    return await _ORGANIZATIONS.all(runner, now=moment)


async def notes(transaction: Transaction, limit: int) -> list[Note]:
    return await _NOTES.all(transaction, org=transaction.org, now=transaction.now, limit=limit)


async def transcripts(transaction: Transaction, limit: int) -> list[Conversation]:
    return await _TRANSCRIPTS.all(transaction, org=transaction.org, now=transaction.now, limit=limit)
