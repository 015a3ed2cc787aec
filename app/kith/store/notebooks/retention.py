"""Finds what has outlived its time."""

from datetime import datetime

from kith.domain.notebooks.conversations import Conversation
from kith.domain.notebooks.notes import Note
from kith.domain.organizations import Organization
from kith.store.database import Runner
from kith.store.statements import Statement
from kith.store.writer import Transaction

_ORGANIZATIONS = Statement("retention/organizations", Organization)
_NOTES = Statement("retention/notes", Note)
_TRANSCRIPTS = Statement("retention/transcripts", Conversation)


async def organizations(runner: Runner, moment: datetime) -> list[Organization]:
    """Those that have something to delete."""
    return await _ORGANIZATIONS.all(runner, now=moment)


async def notes(transaction: Transaction, limit: int) -> list[Note]:
    return await _NOTES.all(transaction, org=transaction.org, now=transaction.now, limit=limit)


async def transcripts(transaction: Transaction, limit: int) -> list[Conversation]:
    return await _TRANSCRIPTS.all(transaction, org=transaction.org, now=transaction.now, limit=limit)
