"""What is held to be true of an entity, and what was before."""

from kith.core.caller import Caller, Permission
from kith.core.pagination import Cursor, Slice, Window
from kith.db.backend import Service
from kith.entities.contact_keys import contact_id
from kith.memory import repository
from kith.memory.models import Fact
from kith.notebooks.models.readers import sight_of
from kith.privacy.service import lookup

MOST_EARLIER = 10


class Facts(Service):
    async def page(self, caller: Caller, entity_id: str, window: Window) -> Slice[Fact]:
        reader, whose = sight_of(caller), await self._whose(caller, entity_id)
        rows = await repository.facts(self._database, reader, *whose, window, MOST_EARLIER)
        found, _ = await repository.by_ids(self._database, reader, {i for new, old in rows for i in (new, *old)})
        facts = [
            Fact(found[new], earlier=[Fact(found[each]) for each in old if each in found])
            for new, old in rows
            if new in found
        ]
        return window.slice(facts, lambda fact: Cursor(fact.shown.occurred_at, fact.memory.id))

    async def count(self, caller: Caller, entity_id: str) -> int:
        return await repository.count_facts(self._database, sight_of(caller), *await self._whose(caller, entity_id))

    async def _whose(self, caller: Caller, entity_id: str) -> tuple[str, list[str]]:
        """The id that it reads as, and the contacts that are its alone, which only its records tell."""
        caller.require(Permission.READ)
        person = await lookup.find(self._database, caller.org, entity_id, None)
        keys = set(person.contact_keys).difference(person.shared_keys) if caller.may(Permission.RECORDS) else ()
        return person.entity_id or "", [contact_id(caller.org, key) for key in keys]
