"""Organizations and their settings."""

from collections.abc import Mapping

from kith.domain.callers import Caller, Permission
from kith.domain.organizations import Organization, OrganizationName, OrganizationSettings
from kith.services.keys import Keys
from kith.services.receipts import receipt_id, repeated
from kith.store import audit, organizations
from kith.store.database import Database
from kith.store.writer import Transaction, Writer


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

    async def every(self) -> list[Organization]:
        """For whoever runs Kith."""
        return await organizations.every(self._database)

    async def configure(self, caller: Caller, settings: OrganizationSettings) -> Organization:
        caller.require(Permission.ADMIN)
        return await self._change(caller, settings.model_dump(exclude_unset=True))

    async def entitle(self, organization: Organization, notebooks: bool) -> Organization:
        """For whoever runs Kith: turn an organization's notebooks on or off."""
        return await self._change(local_caller(organization), {"notebooks": notebooks})

    async def _change(self, caller: Caller, settings: Mapping[str, object]) -> Organization:
        async def work(transaction: Transaction) -> Organization:
            if await repeated(transaction, receipt_id(caller, "settings", settings)):
                return await organizations.configure(transaction, {})
            await audit.record(transaction, caller, "configure_organization", caller.org)
            return await organizations.configure(transaction, settings)

        changed = await self._writer.write(caller.org, work)
        self._keys.forget_recent()
        return changed
