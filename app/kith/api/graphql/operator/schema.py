"""The operator's schema."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

import strawberry
from strawberry import ID

from kith.api.graphql.auth.keys import Expiry, IssuedKey, Key, KeyId, NewKey
from kith.api.graphql.auth.organizations import Organization, Settings
from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.fields import After, First, resolver
from kith.api.graphql.inputs import argument
from kith.api.graphql.limits import Bounded
from kith.api.graphql.schema import QuietSchema
from kith.application import Services
from kith.auth import models as keys
from kith.auth.models import Operator
from kith.core import organization as domain
from kith.core.inputs import parse


@dataclass(frozen=True, slots=True)
class Context:
    services: Services
    operator: Operator


Info: TypeAlias = strawberry.Info[Context, None]
OrganizationId = Annotated[ID, argument("The organization's id.")]


@strawberry.type(description="Reads. None of them changes anything.")
class Query:
    @resolver("The organizations, by name.", Connection[Organization])
    async def organizations(self, info: Info, first: First = 20, after: After = None) -> Listing[domain.Organization]:
        service, operator = info.context.services.operator_service, info.context.operator
        return Listing(await service.page(operator, first, after), lambda: service.count(operator))

    @resolver("One organization, by its id or its name.", Organization | None)
    async def organization(
        self,
        info: Info,
        id: Annotated[ID | None, argument("Its id.")] = None,
        name: Annotated[str | None, argument("Its name.")] = None,
    ) -> domain.Organization | None:
        return await info.context.services.operator_service.find(info.context.operator, id, name)

    @resolver("An organization's keys, oldest first.", list[Key])
    async def keys(self, info: Info, organization_id: OrganizationId) -> list[keys.Key]:
        return await info.context.services.operator_service.keys(info.context.operator, organization_id)


@strawberry.type(description="Writes. Each is durable once it returns.")
class Mutation:
    @resolver("Makes an organization, with no keys. A name that is taken is CONFLICT.", Organization)
    async def create_organization(
        self, info: Info, name: Annotated[str, argument("Its name, by which commands and JWTs refer to it.")]
    ) -> domain.Organization:
        wanted = parse(domain.OrganizationName, {"name": name})
        return await info.context.services.operator_service.create(info.context.operator, wanted)

    @resolver("Changes an organization's settings. What is older than a retention period goes for good.", Organization)
    async def configure_organization(
        self, info: Info, organization_id: OrganizationId, settings: Settings
    ) -> domain.Organization:
        return await info.context.services.operator_service.configure(info.context.operator, organization_id, settings)

    @resolver("Turns an organization's notebooks on or off. Its notes stay, and forgetting still works.", Organization)
    async def set_entitlement(
        self, info: Info, organization_id: OrganizationId, notebooks: Annotated[bool, argument("Whether it has them.")]
    ) -> domain.Organization:
        return await info.context.services.operator_service.entitle(info.context.operator, organization_id, notebooks)

    @resolver("Deletes an organization and all that it holds, for good. Its keys stop first. Returns its id.")
    async def delete_organization(
        self, info: Info, organization_id: OrganizationId, name: Annotated[str, argument("Its name, as a check.")]
    ) -> ID:
        await info.context.services.operator_service.delete(info.context.operator, organization_id, name)
        return organization_id

    @resolver("Makes a key for an organization, whose audit log records that. The secret is shown once.", IssuedKey)
    async def create_key(self, info: Info, organization_id: OrganizationId, input: NewKey) -> keys.IssuedKey:
        return await info.context.services.operator_service.create_key(info.context.operator, organization_id, input)

    @resolver("Sets when one of an organization's keys stops working.", Key)
    async def set_key_expiry(
        self, info: Info, organization_id: OrganizationId, id: KeyId, expires_at: Expiry = None
    ) -> keys.Key:
        expiry = parse(keys.KeyExpiry, {"id": id, "expires_at": expires_at})
        return await info.context.services.operator_service.set_key_expiry(
            info.context.operator, organization_id, expiry
        )

    @resolver("Ends one of an organization's keys for good, on every gateway within 5 seconds.", Key)
    async def revoke_key(self, info: Info, organization_id: OrganizationId, id: KeyId) -> keys.Key:
        return await info.context.services.operator_service.revoke_key(info.context.operator, organization_id, id)


schema = QuietSchema(Query, Mutation, extensions=[Bounded])
