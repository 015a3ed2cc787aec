"""What an operator does: make, configure and delete organizations, and issue their keys. None of it reads a memory."""

from dataclasses import replace
from hmac import compare_digest

from pydantic import SecretStr

from kith.auth.models import IssuedKey, Key, KeyExpiry, KeyInput, Operator, digest, operator_secrets
from kith.auth.repository import organizations as directory
from kith.auth.service.keys import Keys
from kith.auth.service.organizations import Organizations, local_caller
from kith.core.caller import Caller
from kith.core.errors import Conflict, Invalid, NotFound, Unauthenticated
from kith.core.organization import Organization, OrganizationName, OrganizationSettings
from kith.core.pagination import Slice, name_after, named_slice
from kith.db.backend import Backend, Service


class OperatorService(Service):
    def __init__(self, backend: Backend, organizations: Organizations, keys: Keys, operator_key: SecretStr) -> None:
        super().__init__(backend)
        self._organizations = organizations
        self._keys = keys
        self._digests = [digest(secret) for secret in operator_secrets(operator_key)]

    def authenticate(self, secret: str | None, request_key: str | None = None) -> Operator:
        presented = digest(secret or "")
        if not any(compare_digest(presented, each) for each in self._digests):
            raise Unauthenticated("Send the key that this server's KITH_OPERATOR_KEY holds. No other key works here.")
        return Operator(request_key)

    async def page(self, _: Operator, first: int, after: str | None) -> Slice[Organization]:
        self._limits.check_page(first, "first")
        found = await directory.organizations(self._database, name_after(after), first + 1)
        return named_slice(found[:first], len(found) > first, lambda organization: organization.name)

    async def count(self, _: Operator) -> int:
        return await directory.count_organizations(self._database)

    async def find(self, _: Operator, org_id: str | None, name: str | None) -> Organization | None:
        if (org_id is None) == (name is None):
            raise Invalid("Give either `id` or `name`.", field="id")
        return await directory.organization(self._database, org_id, name and name.strip())

    async def create(self, _: Operator, wanted: OrganizationName) -> Organization:
        organization, made = await self._organizations.ensure(wanted)
        if not made:
            raise Conflict("An organization has this name already. Choose another.", field="name")
        return organization

    async def configure(self, operator: Operator, org_id: str, settings: OrganizationSettings) -> Organization:
        return await self._organizations.configure(await self._inside(operator, org_id), settings)

    async def entitle(self, operator: Operator, org_id: str, notebooks: bool) -> Organization:
        return await self._organizations.entitle((await self._inside(operator, org_id)).organization, notebooks)

    async def delete(self, operator: Operator, org_id: str, name: str) -> None:
        """This cannot be undone, so the id and the name must agree."""
        if (await self._inside(operator, org_id)).organization.name != name.strip():
            raise Invalid("This is not the name of the organization with that id.", field="name")
        await self._organizations.delete(org_id)

    async def keys(self, operator: Operator, org_id: str) -> list[Key]:
        return await self._keys.every(await self._inside(operator, org_id))

    async def create_key(self, operator: Operator, org_id: str, wanted: KeyInput) -> IssuedKey:
        """A key is the operator's only way to an organization's memories, so the organization's audit log shows it."""
        return await self._keys.create(await self._inside(operator, org_id), wanted)

    async def set_key_expiry(self, operator: Operator, org_id: str, expiry: KeyExpiry) -> Key:
        return await self._keys.set_expiry(await self._inside(operator, org_id), expiry)

    async def revoke_key(self, operator: Operator, org_id: str, key_id: str) -> Key:
        return await self._keys.revoke(await self._inside(operator, org_id), key_id)

    async def _inside(self, operator: Operator, org_id: str) -> Caller:
        """The operator as one of an organization's own. Such a caller never leaves this class."""
        organization = await directory.organization(self._database, org_id, None)
        if organization is None:
            raise NotFound(
                "There is no organization with this id. `organizations` lists them.", field="organization_id"
            )
        return replace(local_caller(organization), name="operator", request_key=operator.request_key)
