"""Changing a conversation: ending it, identifying its caller, and saying who reads it and whether it is searched."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.changes import Action
from kith.core.errors import Conflict, Invalid
from kith.core.text.contacts import contact_key
from kith.db.database import Runner
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entities.repository import key_holders
from kith.notebooks.models.agents import NotebookBounds
from kith.notebooks.models.conversations import (
    AudienceInput,
    Conversation,
    IdentifyInput,
    NoticingState,
    SearchableInput,
)
from kith.notebooks.models.readers import Reader, held_audience, reach_of, require_notebooks, sight_of
from kith.notebooks.models.turns import StoredTurn
from kith.notebooks.repository import conversations, note_lists, notes, sessions, turns
from kith.notebooks.service.conversations.turns import Embedded
from kith.notebooks.service.jobs import Jobs
from kith.search.service.backend import SearchBackend, SearchService

Change = Callable[[Transaction, Conversation], Awaitable[Conversation]]


class Conversations(SearchService):
    def __init__(self, backend: SearchBackend, bounds: NotebookBounds, jobs: Jobs) -> None:
        super().__init__(backend)
        self._bounds = bounds
        self._jobs = jobs

    async def end(self, caller: Caller, conversation_id: str) -> Conversation:
        require_notebooks(caller, Permission.WRITE)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            return conversation if conversation.ended_at else conversation.ended(transaction.now)

        conversation = await self._change(caller, conversation_id, change)
        self._jobs.wake()
        return conversation

    async def identify(self, caller: Caller, wanted: IdentifyInput) -> Conversation:
        require_notebooks(caller, Permission.WRITE)
        key = contact_key(wanted.contact_key, caller.organization.region)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            if conversation.identified and conversation.contact_key == key:
                return conversation
            if conversation.still_open().identified:
                raise Conflict("This conversation's caller is already known. Start another for somebody else.")
            if key is None or await key_holders.is_shared(transaction, caller.org, key):
                message = "This key is withheld, or several people share it. Give one of the caller's own."
                raise Invalid(message, field="contact_key")
            known = replace(conversation, contact_key=key, identified=True, holders=None, set_aside=False)
            await conversations.identify(transaction, sight_of(caller), conversation, known, self._bounds.reread)
            await turns.refile(transaction, [known])
            await sessions.catch_up(transaction, caller.organization, [known])
            return known

        return await self._change(caller, wanted.id, change)

    async def set_audience(self, caller: Caller, wanted: AudienceInput) -> Conversation:
        require_notebooks(caller, Permission.MANAGE)
        audience = held_audience(caller, wanted.audience)

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            learned = (await note_lists.of_conversations(transaction, Reader(caller.org), [conversation.id]))[
                conversation.id
            ]
            private = [note for note in learned if note.follows_conversation]
            await notes.update(transaction, [replace(note, audience=audience) for note in private])
            await audit.record(transaction, caller, "set_audience", conversation.id)
            conversations.announce(transaction, Action.UPDATED, [conversation])  # To those who lose sight of it.
            await turns.refile(transaction, [moved := replace(conversation, audience=audience)])
            return moved

        return await self._change(caller, wanted.id, change, idempotency_id(caller, "audience", wanted))

    async def set_searchable(self, caller: Caller, wanted: SearchableInput) -> Conversation:
        require_notebooks(caller, Permission.MANAGE)
        embedded = Embedded()

        async def embed(runner: Runner) -> list[StoredTurn]:
            said = (await turns.of_conversations(runner, reach_of(caller), [wanted.id]))[wanted.id]
            await embedded.fill(
                self._indexer, (t.text for t in said if wanted.searchable and not (t.searchable or t.withdrawn))
            )
            return said

        async def change(transaction: Transaction, conversation: Conversation) -> Conversation:
            if wanted.searchable and conversation.noticing is NoticingState.OFF:
                raise Conflict("Memory was off for this conversation, so nothing is remembered from it.")
            after = replace(conversation, searchable=wanted.searchable)
            await turns.update(transaction, [(turn, after.filed(turn)) for turn in await embed(transaction)], embedded)
            await audit.record(
                transaction, caller, "make_searchable" if after.searchable else "make_unsearchable", after.id
            )
            return after

        await embed(self._database)
        return await self._change(caller, wanted.id, change, idempotency_id(caller, "searchable", wanted))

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

    async def _change(
        self, caller: Caller, conversation_id: str, change: Change, request_id: str | None = None
    ) -> Conversation:
        async def work(transaction: Transaction) -> Conversation:
            conversation = await conversations.existing(transaction, reach_of(caller), conversation_id)
            if await repeated(transaction, request_id):
                return conversation
            if (changed := await change(transaction, conversation)) != conversation:
                await conversations.update(transaction, [changed])
            return changed

        changed = await self._writer.write(caller.org, work)
        return changed if caller.may(Permission.READ) else replace(changed, contact_key=None)
