"""Conversations, their turns, and what they reread."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.core import errors
from kith.core.changes import Action, Subject, agent_mark, audience_mark
from kith.core.pagination import Slice, Window
from kith.core.pii.index import indexed, terms
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.entities.contact_keys import contact_id
from kith.notebooks.models.conversations import Conversation, ConversationFilter, NoticingState, RereadNote
from kith.notebooks.models.notes import NoteScope, space
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import contacts, filters, turns
from kith.notebooks.repository.note_lists import reread_parameters


@dataclass(frozen=True, slots=True)
class RereadWords:
    conversation_id: str
    note_id: str
    words: str


_REREAD_WORDS = Statement("notebooks/rereads/indexed", RereadWords)
_REWRITE_REREADS = Command("notebooks/rereads/rewrite")
_BY_IDS = Statement("notebooks/conversations/by_ids", Conversation)
_OF_SESSIONS = Statement("notebooks/conversations/of_sessions", Conversation)
_SHARED_SESSIONS = Statement("notebooks/conversations/shared_sessions", tuple[str, str])
_OF_CONTACTS = Statement("notebooks/conversations/of_contacts", Conversation)
_LIST = Statement("notebooks/conversations/list", Conversation)
_COUNT = Statement("notebooks/conversations/count", int)
_REREADS = Statement("notebooks/conversations/rereads", tuple[str, list[RereadNote]])
_DUE = Statement("notebooks/jobs/due", tuple[str, str])
_CREATE = Command("notebooks/conversations/create")
_IDENTIFY = Command("notebooks/conversations/identify")
_UPDATE = Command("notebooks/conversations/update")
_DELETE = Command("notebooks/conversations/delete")


async def by_ids(runner: Runner, reader: Reader, ids: Collection[str]) -> dict[str, Conversation]:
    return {each.id: each for each in await _BY_IDS.all(runner, ids=list(ids), **reader.parameters())} if ids else {}


async def existing(runner: Runner, reader: Reader, conversation_id: str) -> Conversation:
    return errors.existing((await by_ids(runner, reader, [conversation_id])).get(conversation_id), "conversation")


async def of_sessions(runner: Runner, reader: Reader, sessions: Collection[tuple[str, str]]) -> list[Conversation]:
    """The latest conversation under each (agent, session key)."""
    return await _OF_SESSIONS.all(runner, sessions=list(sessions), **reader.parameters()) if sessions else []


async def shared_sessions(
    runner: Runner, org: str, keys: Collection[str], own: Collection[str]
) -> set[tuple[str, str]]:
    """Each (agent, session key) among these keys that a conversation has, other than those with the ids in `own`."""
    return set(await _SHARED_SESSIONS.all(runner, org=org, keys=list(keys), own=list(own))) if keys else set()


async def of_contacts(
    runner: Runner, reader: Reader, contact_keys: Collection[str], agent: str | None
) -> list[Conversation]:
    ids = [contact_id(reader.org, key) for key in contact_keys]
    return await _OF_CONTACTS.all(runner, ids=ids, agent=agent, **reader.parameters())


async def page(runner: Runner, reader: Reader, wanted: ConversationFilter, window: Window) -> Slice[Conversation]:
    return window.slice(await _LIST.all(runner, **_filter(reader, wanted), **window.parameters()), Conversation.cursor)


async def count(runner: Runner, reader: Reader, wanted: ConversationFilter) -> int:
    return await _COUNT.one(runner, **_filter(reader, wanted))


async def rereads(runner: Runner, reader: Reader, ids: Collection[str]) -> dict[str, list[RereadNote]]:
    return dict(await _REREADS.all(runner, ids=list(ids), **reader.parameters()))


async def due(runner: Runner, moment: datetime, limit: int) -> list[tuple[str, str]]:
    """The (organization, id) of the conversations that a worker should take, longest waiting first."""
    return await _DUE.all(runner, now=moment, limit=limit)


def announce(transaction: Transaction, action: Action, changed: Sequence[Conversation]) -> None:
    """Put these in the change feed, for whoever may read them as they are given."""
    for each in changed:
        marks = [agent_mark(transaction.org, each.agent), audience_mark(transaction.org, each.audience)]
        transaction.record(Subject.CONVERSATION, action, [each.id], marks)


async def create(transaction: Transaction, reader: Reader, conversation: Conversation, reread_bound: int) -> None:
    """Store a conversation with what `reader` rereads at its start."""
    announce(transaction, Action.CREATED, [conversation])
    await transaction.defer(_CREATE, now=transaction.now, **_rereading(reader, conversation, reread_bound))


async def identify(
    transaction: Transaction, reader: Reader, before: Conversation, after: Conversation, bound: int
) -> None:
    """Move a conversation to its caller's own key, and add their notes to what it reread."""
    announce(transaction, Action.UPDATED, [after])
    await _IDENTIFY.run(transaction, **_rereading(reader, after, bound))
    await contacts.drop_unused(transaction, [before.contact_key] if before.contact_key else [])


async def update(transaction: Transaction, changed: Sequence[Conversation]) -> None:
    if changed:
        announce(transaction, Action.UPDATED, changed)
        await transaction.defer(
            _UPDATE, org=transaction.org, rows=[_properties(transaction.org, each) for each in changed]
        )


async def reread_words(transaction: Transaction, queries: Collection[str]) -> list[RereadWords]:
    """The old words of corrected notes that the index of personal data finds for these queries."""
    return await _REREAD_WORDS.all(transaction, org=transaction.org, queries=list(queries)) if queries else []


async def rewrite_rereads(transaction: Transaction, changed: Sequence[RereadWords]) -> None:
    if changed:
        org = transaction.org
        transaction.record(Subject.CONVERSATION, Action.UPDATED, (each.conversation_id for each in changed))
        rows = [properties(each) | {"pii_terms": terms(org, "Note", {"content": each.words})} for each in changed]
        await _REWRITE_REREADS.run(transaction, org=org, rows=rows)


async def delete(transaction: Transaction, deleted: Sequence[Conversation]) -> None:
    if deleted:
        ids = [each.id for each in deleted]
        announce(transaction, Action.DELETED, deleted)
        await turns.delete(transaction, ids)
        await _DELETE.run(transaction, org=transaction.org, ids=ids)
        await contacts.drop_unused(transaction, {each.contact_key for each in deleted if each.contact_key})


def _rereading(reader: Reader, conversation: Conversation, bound: int) -> dict[str, object]:
    person = conversation.contact_key if conversation.identified else None
    bound = 0 if conversation.noticing is NoticingState.OFF else bound
    return {
        "row": _properties(reader.org, conversation),
        **reread_parameters(reader, conversation.agent, person, bound),
    }


def _properties(org: str, conversation: Conversation) -> dict[str, object]:
    waiting = conversation.noticing in (NoticingState.PENDING, NoticingState.FAILED)
    kept = conversation.noticing is not NoticingState.PENDING and not conversation.transcript_expired
    return indexed(org, "Conversation", properties(conversation)) | {
        "org": org,
        "contact_id": conversation.contact_key and contact_id(org, conversation.contact_key),
        "session_space": space(org, conversation.agent, NoteScope.PER_SESSION, conversation.session_key),
        # These two are null unless the conversation belongs in their index.
        "waiting": waiting or None,
        "transcript_since": conversation.ended_at if kept else None,
    }


def _filter(reader: Reader, wanted: ConversationFilter) -> dict[str, object]:
    # Most conversations are done, so the other states say more than an agent does.
    broad = ("agent", "noticing") if wanted.noticing is NoticingState.DONE else ("noticing", "agent")
    return filters.parameters(reader, wanted, ("session_key", *broad))
