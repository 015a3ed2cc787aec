"""What each session has been sent, and all else that decides how a conversation starts or goes on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kith.core.ids import token
from kith.core.organization import Organization
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.entities.contact_keys import identifier
from kith.notebooks.models.agents import Agent
from kith.notebooks.models.conversations import Conversation, NoticingState
from kith.notebooks.models.readers import Reader
from kith.notebooks.models.turns import MOST_TURNS
from kith.notebooks.repository import turns
from kith.notebooks.sessions import DIGEST_LENGTH, Saying, Session


class Opening(NamedTuple):
    agent: Agent | None
    shared: bool
    """Whether several people hold the contact key."""
    digests: str
    increments: bool
    """Whether the last call that added to the session came after another, and had only new turns."""
    latest: Conversation | None
    last_words: str | None


_OPENING = Statement("notebooks/sessions/opening", Opening)
_SAYINGS = Statement("notebooks/sessions/sayings", Saying)
_EXTEND = Command("notebooks/sessions/extend")


async def opening(runner: Runner, reader: Reader, agent: str, key: str | None, session: Session | None) -> Opening:
    held = key and identifier(key)
    named = {"agent": agent, "identifier": token(reader.org, held or ""), "session": session.id if session else ""}
    return await _OPENING.one(runner, **named, **reader.parameters())


async def sayings(transaction: Transaction, like: Conversation, sent: Sequence[Saying]) -> list[Saying]:
    """What its session still remembers with these words or times, in conversations that are as open as this one."""
    return await _SAYINGS.all(
        transaction,
        **{name: getattr(like, name) for name in ("agent", "contact_key", "session_key", "audience", "searchable")},
        off=like.noticing is NoticingState.OFF,
        texts=[each.text for each in sent],
        times=[each.occurred_at for each in sent if each.occurred_at],
        **Reader(transaction.org).parameters(),
    )


async def catch_up(
    transaction: Transaction, organization: Organization, held: Iterable[Conversation], *, unnamed_too: bool = False
) -> None:
    """Tell these conversations' sessions of the turns that were stored before they were theirs."""
    org = transaction.org
    for each in sorted(held, key=Conversation.cursor):
        if each.turn_count and (session := each.session(organization, unnamed_too=unnamed_too)):
            [said] = await turns.stretches(transaction, Reader(org), [(each.id, 0, each.turn_count)])
            await extend(transaction, session, each.id, session.digests((turn.speaker, turn.text) for turn in said))


async def extend(
    transaction: Transaction, session: Session, conversation_id: str, digests: Sequence[str], *, only_new: bool = False
) -> None:
    await transaction.defer(
        _EXTEND,
        org=transaction.org,
        id=session.id,
        conversation_id=conversation_id,
        digests="".join(digests),
        only_new=only_new,
        longest=2 * MOST_TURNS * DIGEST_LENGTH,
        now=transaction.now,
    )
