"""Sheets: what one agent has noted about each person."""

from collections.abc import Collection

from kith.core.caller import Caller, Permission
from kith.core.pagination import Slice, Window
from kith.core.text.contacts import contact_key
from kith.db.backend import Service
from kith.entities.repository import key_holders
from kith.notebooks.models.notes import ContactInput, Sheet, SheetsInput
from kith.notebooks.models.readers import notebook_of, require_notebooks, sight_of
from kith.notebooks.repository import sheets


class Sheets(Service):
    async def get(self, caller: Caller, wanted: ContactInput) -> Sheet | None:
        require_notebooks(caller, Permission.READ)
        agent, key = notebook_of(caller, wanted.agent), contact_key(wanted.contact_key, caller.organization.region)
        return None if key is None else await sheets.one(self._database, sight_of(caller), agent, key)

    async def page(self, caller: Caller, wanted: SheetsInput, window: Window) -> Slice[Sheet]:
        require_notebooks(caller, Permission.READ)
        agent, language = notebook_of(caller, wanted.agent), caller.organization.stemming
        return await sheets.page(self._database, sight_of(caller), agent, wanted.q, language, window)

    async def count(self, caller: Caller, wanted: SheetsInput) -> int:
        require_notebooks(caller, Permission.READ)
        agent, language = notebook_of(caller, wanted.agent), caller.organization.stemming
        return await sheets.count(self._database, sight_of(caller), agent, wanted.q, language)

    async def holders(self, caller: Caller, contact_keys: Collection[str]) -> dict[str, key_holders.Holder]:
        """The notebook stores no name. This finds the entity behind each key, where records name exactly one."""
        found = await key_holders.of(self._database, caller.org, contact_keys if caller.may(Permission.RECORDS) else ())
        return {key: held[0] for key, held in found.items() if len(held) == 1}
