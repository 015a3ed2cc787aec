"""Declaring how a source's records are read."""

from kith.core.caller import Caller, Permission
from kith.db.backend import Service
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entities.repository import sources
from kith.entities.sources import Source, SourceInput


class Sources(Service):
    async def declare(self, caller: Caller, given: SourceInput) -> Source:
        caller.require(Permission.WRITE)

        async def work(transaction: Transaction) -> Source:
            before = (await sources.find(transaction, caller.org, [given.name])).get(given.name)
            if await repeated(transaction, idempotency_id(caller, "source", given)) and before:
                return before
            after = given.applied(before)
            if after != before:
                await sources.save(transaction, after)
            return after

        return await self._writer.write(caller.org, work)

    async def find(self, caller: Caller, name: str | None) -> list[Source]:
        """A key that only writes records still needs to know how they will be read."""
        if not caller.may(Permission.WRITE):
            caller.require(Permission.READ)
        return list((await sources.find(self._database, caller.org, None if name is None else [name.strip()])).values())
