"""Reading conversations. The methods that take ids in bulk serve conversations that the caller was already shown."""

from collections.abc import Collection

from kith.core.caller import Caller, Permission
from kith.core.pagination import Slice, Window
from kith.db.backend import Service
from kith.notebooks.models.conversations import Conversation, ConversationFilter, RereadNote
from kith.notebooks.models.notes import Note
from kith.notebooks.models.readers import require_notebooks, sight_of, stored_filter
from kith.notebooks.models.turns import StoredTurn
from kith.notebooks.repository import conversations, note_lists, turns


class Transcripts(Service):
    async def get(self, caller: Caller, conversation_id: str) -> Conversation | None:
        require_notebooks(caller, Permission.READ)
        return (await self.by_ids(caller, [conversation_id])).get(conversation_id)

    async def page(self, caller: Caller, wanted: ConversationFilter, window: Window) -> Slice[Conversation]:
        require_notebooks(caller, Permission.READ)
        return await conversations.page(self._database, sight_of(caller), stored_filter(caller, wanted), window)

    async def count(self, caller: Caller, wanted: ConversationFilter) -> int:
        require_notebooks(caller, Permission.READ)
        return await conversations.count(self._database, sight_of(caller), stored_filter(caller, wanted))

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Conversation]:
        return await conversations.by_ids(self._database, sight_of(caller), ids)

    async def rereads(self, caller: Caller, ids: Collection[str]) -> dict[str, list[RereadNote]]:
        return await conversations.rereads(self._database, sight_of(caller), ids)

    async def noted(self, caller: Caller, ids: Collection[str]) -> dict[str, list[Note]]:
        return await note_lists.of_conversations(self._database, sight_of(caller), ids)

    async def turns(self, caller: Caller, ids: Collection[str], window: Window) -> dict[str, Slice[StoredTurn]]:
        return await turns.pages(self._database, sight_of(caller), ids, window)
