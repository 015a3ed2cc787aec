"""Organizations and their settings."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from kith.auth.repository import audit, organizations, unfinished
from kith.auth.service.keys import Keys
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, existing
from kith.core.organization import Organization, OrganizationName, OrganizationSettings
from kith.core.time import now
from kith.db.database import Database
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction, Writer

ABANDONED_AFTER = timedelta(minutes=10)
"""An import or a deletion that has written nothing for this long is taken to have crashed."""


def local_caller(organization: Organization) -> Caller:
    """Whoever runs a command with direct access to the store, and so may do anything."""
    return Caller(organization, key_id="", name="kith", permissions=frozenset(Permission))


class Organizations:
    def __init__(self, database: Database, writer: Writer, keys: Keys) -> None:
        self._database = database
        self._writer = writer
        self._keys = keys

    async def ensure(self, wanted: OrganizationName) -> tuple[Organization, bool]:
        """For whoever runs Kith: the organization of this name, and whether it was just made."""
        return await organizations.ensure(self._database, wanted.name)

    async def latest_written(self) -> Organization | None:
        return await organizations.latest_written(self._database)

    async def every(self) -> list[Organization]:
        """For whoever runs Kith."""
        return await organizations.every(self._database)

    async def configure(self, caller: Caller, settings: OrganizationSettings) -> Organization:
        caller.require(Permission.ADMIN)
        return await self._change(caller, settings.model_dump(exclude_unset=True))

    async def entitle(self, organization: Organization, notebooks: bool) -> Organization:
        """For whoever runs Kith: turn an organization's notebooks on or off."""
        return await self._change(local_caller(organization), {"notebooks": notebooks})

    async def delete(self, org_id: str) -> None:
        """For whoever runs Kith: delete an organization and all that it holds, for good.

        The first commit ends its keys and its writes, and frees its name. The rest goes in batches. If that is
        interrupted, calling this again finishes it, and so does `sweep`.
        """
        holder = unfinished.Lease(self._database)
        async with self._database.transaction() as transaction:
            name = existing(
                await organizations.close(transaction, org_id) or (await unfinished.marked(transaction)).get(org_id),
                "organization",
            )
            await holder.take(transaction, org_id, name)
        self._keys.forget_recent()
        await holder.discard(org_id)

    async def unfinished_ids(self, name: str) -> list[str]:
        """The ids of the organizations of this name whose import or deletion has not finished."""
        return list(await unfinished.marked(self._database, name=name))

    async def sweep(self, idle: timedelta = ABANDONED_AFTER) -> None:
        """Delete what interrupted imports and deletions have left."""
        holder = unfinished.Lease(self._database)
        for org_id, name in (await unfinished.marked(self._database, idle_since=now() - idle)).items():
            with suppress(Conflict):
                async with self._database.transaction() as transaction:
                    await holder.take(transaction, org_id, name)
                await holder.discard(org_id)

    async def _change(self, caller: Caller, settings: Mapping[str, object]) -> Organization:
        async def work(transaction: Transaction) -> Organization:
            if await repeated(transaction, idempotency_id(caller, "settings", settings)):
                return await organizations.configure(transaction, {})
            await audit.record(transaction, caller, "configure_organization", caller.org)
            return await organizations.configure(transaction, settings)

        changed = await self._writer.write(caller.org, work)
        self._keys.forget_recent()
        return changed
