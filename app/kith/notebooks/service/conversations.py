"""Holding a conversation: starting it, adding turns, and ending it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.changes import Action
from kith.core.errors import Conflict, Invalid, existing
from kith.core.ids import new_id
from kith.core.offload import compute
from kith.core.redaction import Redacted
from kith.core.text.contacts import contact_key
from kith.db.backend import Backend, Service
from kith.db.idempotency import idempotency_id, once, repeated
from kith.db.writer import Transaction
from kith.entities.repository import key_holders
from kith.ml.noticing import LineSubject
from kith.notebooks.models.agents import PLATFORM_AGENTS, STARTER_LINES, Line, NotebookBounds
from kith.notebooks.models.conversations import (
    AddConversationInput,
    AudienceInput,
    Conversation,
    IdentifyInput,
    NoticingState,
    Outcome,
    StartConversationInput,
    StoredTurn,
    TurnInput,
    check_size,
    continue_turns,
    redact_turns,
)
from kith.notebooks.models.notes import NoteScope
from kith.notebooks.models.readers import Reader, held_audience, notebook_of, reach_of, require_notebooks, sight_of
from kith.notebooks.repository import agents, conversations, note_lists, notes
from kith.notebooks.service.agents import memory_enabled
from kith.notebooks.service.jobs import Jobs

Change = Callable[[Transaction, Conversation], Awaitable[Conversation]]


class Conversations(Service):
    def __init__(self, backend: Backend, bounds: NotebookBounds, idle: timedelta, jobs: Jobs) -> None:
        super().__init__(backend)
        self._bounds = bounds
        self._idle = idle
        self._jobs = jobs

    async def start(self, caller: Caller, wanted: StartConversationInput) -> Conversation:
        require_notebooks(caller, Permission.WRITE)
        return await self._begin(caller, wanted, None)

    async def add_whole(self, caller: Caller, wanted: AddConversationInput) -> Conversation:
        """Start, fill and end a conversation at once. An agent that has never had lines is given some to start with."""
        require_notebooks(caller, Permission.WRITE)
        redacted = await _redacted(wanted.turns)

        async def fill(transaction: Transaction, conversation: Conversation) -> Conversation:
            await self._give_starter_lines(transaction, conversation.agent)
            return _ended(transaction, await self._append(transaction, conversation, wanted.turns, redacted))

        conversation = await self._begin(caller, wanted, fill)
        self._jobs.expect_work()
        return conversation

    async def add_turns(self, caller: Caller, conversation_id: str, turns: Sequence[TurnInput]) -> Conversation:
        require_notebooks(caller, Permission.WRITE)
        self._limits.check_batch(len(turns), "turns")
        redacted = await _redacted(turns)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            return await self._append(transaction, _still_open(conversation), turns, redacted)

        return await self._change(
            caller, conversation_id, change, idempotency_id(caller, "turns", conversation_id, *turns)
        )

    async def end(self, caller: Caller, conversation_id: str) -> Conversation:
        require_notebooks(caller, Permission.WRITE)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            return conversation if conversation.ended_at else _ended(transaction, conversation)

        conversation = await self._change(caller, conversation_id, change)
        self._jobs.wake()
        return conversation

    async def identify(self, caller: Caller, wanted: IdentifyInput) -> Conversation:
        require_notebooks(caller, Permission.WRITE)
        key = contact_key(wanted.contact_key, caller.organization.region)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            if conversation.identified and conversation.contact_key == key:
                return conversation
            if _still_open(conversation).identified:
                raise Conflict("This conversation's caller is already known. Start another for somebody else.")
            if key is None or await key_holders.is_shared(transaction, caller.org, key):
                message = "This key is withheld, or several people share it. Give one of the caller's own."
                raise Invalid(message, field="contact_key")
            known = replace(conversation, contact_key=key, identified=True, holders=None, set_aside=False)
            await conversations.identify(transaction, sight_of(caller), conversation, known, self._bounds.reread)
            return known

        return await self._change(caller, wanted.id, change)

    async def set_audience(self, caller: Caller, wanted: AudienceInput) -> Conversation:
        require_notebooks(caller, Permission.MANAGE)
        audience = held_audience(caller, wanted.audience)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            learned = (await note_lists.of_conversations(transaction, Reader(caller.org), [conversation.id]))[
                conversation.id
            ]
            private = [note for note in learned if note.unconfirmed or note.scope is not NoteScope.AGENT_GLOBAL]
            await notes.update(transaction, [replace(note, audience=audience) for note in private])
            await audit.record(transaction, caller, "set_audience", conversation.id)
            return replace(conversation, audience=audience)

        return await self._change(caller, wanted.id, change, idempotency_id(caller, "audience", wanted))

    async def retry(self, caller: Caller, conversation_id: str) -> Conversation:
        require_notebooks(caller, Permission.MANAGE)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            if conversation.noticing is not NoticingState.FAILED:
                raise Conflict("Only a conversation whose noticing failed can be tried again.")
            return replace(conversation, noticing=NoticingState.PENDING, attempts=0, due_at=transaction.now)

        conversation = await self._change(
            caller, conversation_id, change, idempotency_id(caller, "retry", conversation_id)
        )
        self._jobs.wake()
        return conversation

    async def _begin(self, caller: Caller, wanted: StartConversationInput, then: Change | None) -> Conversation:
        org, agent, audience = caller.org, notebook_of(caller, wanted.agent), held_audience(caller, wanted.audience)
        key = wanted.contact_key and contact_key(wanted.contact_key, caller.organization.region)

        async def work(transaction: Transaction) -> Conversation:
            made = {}

            async def act(_: Transaction) -> str:
                enabled, conversation_id = await memory_enabled(transaction, org, agent), new_id("con")
                identified = key is not None and not await key_holders.is_shared(transaction, org, key)
                conversation = Conversation(
                    id=conversation_id,
                    agent=agent,
                    session_key=wanted.session_key or conversation_id,
                    audience=audience,
                    contact_key=key,
                    identified=identified,
                    noticing=NoticingState.PENDING if enabled else NoticingState.OFF,
                    reason=None if enabled else Outcome.MEMORY_OFF,
                    started_at=transaction.now,
                    due_at=transaction.now + self._idle,
                )
                await conversations.create(transaction, sight_of(caller), conversation, self._bounds.reread)
                if then is not None:
                    conversation = await then(transaction, conversation)
                    await conversations.update(transaction, [conversation])
                made[conversation_id] = conversation
                return conversation_id

            started = await once(transaction, idempotency_id(caller, "conversation", wanted), act, str)
            return made.get(started) or await _existing(transaction, caller, started)

        return await self._writer.write(org, work)

    async def _change(
        self, caller: Caller, conversation_id: str, change: Change, receipt: str | None = None
    ) -> Conversation:
        async def work(transaction: Transaction) -> Conversation:
            conversation = await _existing(transaction, caller, conversation_id)
            if await repeated(transaction, receipt):
                return conversation
            if (changed := await change(transaction, conversation)) != conversation:
                await conversations.update(transaction, [changed])
            return changed

        changed = await self._writer.write(caller.org, work)
        return changed if caller.may(Permission.READ) else replace(changed, contact_key=None)

    async def _append(
        self, transaction: Transaction, conversation: Conversation, turns: Sequence[TurnInput], redacted: list[Redacted]
    ) -> Conversation:
        start, characters, last = conversation.turn_count, sum(len(turn.text) for turn in turns), ""
        if start:  # Only now is it known which turn comes before the first.
            stored = await conversations.turns(transaction, Reader(transaction.org), [conversation.id], start - 1, 1)
            last = stored[conversation.id][0].text
        redacted, awaited = await compute(characters, lambda: continue_turns(redacted, last, conversation.card_awaited))
        grown = replace(
            conversation,
            turn_count=start + len(turns),
            characters=conversation.characters + characters,
            card_awaited=awaited,
            redactions=conversation.redactions + sum(each.count for each in redacted),
            due_at=transaction.now + self._idle,
        )
        check_size(grown.turn_count, grown.characters)
        added = [
            StoredTurn(position, turn.speaker, each.text, each.count, transaction.now)
            for position, (turn, each) in enumerate(zip(turns, redacted, strict=True), start)
        ]
        await conversations.add_turns(transaction, conversation.id, added)
        return grown

    async def _give_starter_lines(self, transaction: Transaction, name: str) -> None:
        if (
            name not in PLATFORM_AGENTS
            and not (await agents.by_names(transaction, transaction.org, [name]))[name].had_lines
        ):
            texts = STARTER_LINES[: self._bounds.lines]
            lines = [Line(new_id("line"), name, text, LineSubject.PERSON, transaction.now) for text in texts]
            await agents.save_lines(transaction, Action.CREATED, lines)


async def _redacted(turns: Sequence[TurnInput]) -> list[Redacted]:
    check_size(len(turns), characters := sum(len(turn.text) for turn in turns))
    return await compute(characters, lambda: redact_turns(turns))


async def _existing(transaction: Transaction, caller: Caller, conversation_id: str) -> Conversation:
    found = await conversations.by_ids(transaction, reach_of(caller), [conversation_id])
    return existing(found.get(conversation_id), "conversation")


def _still_open(conversation: Conversation) -> Conversation:
    if conversation.ended_at:
        raise Conflict("This conversation has ended. Start another.")
    return conversation


def _ended(transaction: Transaction, conversation: Conversation) -> Conversation:
    waiting = conversation.noticing is NoticingState.PENDING
    return replace(conversation, ended_at=transaction.now, due_at=transaction.now if waiting else None)
