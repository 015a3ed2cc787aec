"""What each session has been sent, and all else that decides how a conversation starts or goes on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kith.core.ids import token
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.entities.contact_keys import identifier
from kith.notebooks.models.agents import Agent
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.readers import Reader
from kith.notebooks.models.turns import MOST_TURNS
from kith.notebooks.repository import turns
from kith.notebooks.sessions import DIGEST_LENGTH, Session


class Opening(NamedTuple):
    agent: Agent | None
    shared: bool
    """Whether several people hold the contact key."""
    digests: str
    latest: Conversation | None
    last_words: str | None


_OPENING = Statement("notebooks/sessions/opening", Opening)
_EXTEND = Command("notebooks/sessions/extend")


async def opening(runner: Runner, reader: Reader, agent: str, key: str | None, session: Session | None) -> Opening:
    held = key and identifier(key)
    named = {"agent": agent, "identifier": token(reader.org, held or ""), "session": session.id if session else ""}
    return await _OPENING.one(runner, **named, **reader.parameters())


async def catch_up(transaction: Transaction, held: Iterable[Conversation], *, unnamed_too: bool = False) -> None:
    """Tell these conversations' sessions of the turns that were stored before they were theirs."""
    org = transaction.org
    for each in sorted(held, key=Conversation.cursor):
        if each.turn_count and (session := each.session(org, unnamed_too=unnamed_too)):
            [said] = await turns.stretches(transaction, Reader(org), [(each.id, 0, each.turn_count)])
            await extend(transaction, session, each.id, session.digests((turn.speaker, turn.text) for turn in said))


async def extend(transaction: Transaction, session: Session, conversation_id: str, digests: Sequence[str]) -> None:
    await transaction.defer(
        _EXTEND,
        org=transaction.org,
        id=session.id,
        conversation_id=conversation_id,
        digests="".join(digests),
        longest=2 * MOST_TURNS * DIGEST_LENGTH,
        now=transaction.now,
    )
