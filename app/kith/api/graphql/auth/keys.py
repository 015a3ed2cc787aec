"""Keys."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import argument, input_type
from kith.auth import models as keys
from kith.core.caller import Permission
from kith.core.inputs import parse

strawberry.enum(
    Permission,
    description="What a key may do. READ: read memories. WRITE: add and change them. RECORDS: see records, entity "
    "fields and labels. MANAGE: correct, merge, delete and forget. ADMIN: keys and settings.",
)

KeyId = Annotated[ID, argument("The key's id.")]
Expiry = Annotated[datetime | None, argument("Null for never.")]


@strawberry.type(description="A key, without its secret.")
class Key:
    id: ID = field("Its id.")
    name: str = field("Its name, under which it writes when it names no agent.")
    hint: str = field("The last four characters of its secret.")
    permissions: list[Permission] = field("What it may do.")
    agent: str | None = field("The agent that it is bound to.")
    audiences: list[str] | None = field("The audiences that it holds. Null stands for all of them.")
    created_at: datetime = field("When it was made.")
    expires_at: datetime | None = field("When it stops working.")
    revoked_at: datetime | None = field("When it was revoked.")


@strawberry.type(description="A key that was just made.")
class IssuedKey:
    key: Key = field("What is kept of it.")
    secret: str = field("What to send after `Bearer`. It is never shown again.")


input_type(keys.KeyInput, "A key to make. It cannot reach further than the key that makes it.")

NewKey = Annotated[keys.KeyInput, argument("The key.")]


@strawberry.type
class Query:
    @resolver("The organization's keys, oldest first. Needs `admin`.", list[Key])
    async def keys(self, info: Info) -> list[keys.Key]:
        return await info.context.services.keys.every(info.context.caller)


@strawberry.type
class Mutation:
    @resolver("Makes a key, and shows its secret once. Needs `admin`.", IssuedKey)
    async def create_key(self, info: Info, input: NewKey) -> keys.IssuedKey:
        return await info.context.services.keys.create(info.context.caller, input)

    @resolver("Sets when a key stops working. Needs `admin`.", Key)
    async def set_key_expiry(self, info: Info, id: KeyId, expires_at: Expiry = None) -> keys.Key:
        expiry = parse(keys.KeyExpiry, {"id": id, "expires_at": expires_at})
        return await info.context.services.keys.set_expiry(info.context.caller, expiry)

    @resolver("Ends a key for good, on every gateway within 5 seconds. Needs `admin`.", Key)
    async def revoke_key(self, info: Info, id: KeyId) -> keys.Key:
        return await info.context.services.keys.revoke(info.context.caller, id)
