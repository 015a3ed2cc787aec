"""API keys."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import Field

from kith.domain.callers import Caller, Permission
from kith.domain.errors import Forbidden, Invalid
from kith.domain.ids import new_id
from kith.domain.inputs import Input, Moment, Name, Names

_AGENT_PERMISSIONS = (Permission.READ, Permission.WRITE)


@dataclass(frozen=True, slots=True)
class Key:
    """What is kept of a key: everything but the secret."""

    id: str
    name: str
    hint: str
    """The secret's last four characters."""
    permissions: list[Permission]
    created_at: datetime
    agent: str | None = None
    audiences: list[str] | None = None
    expires_at: datetime | None = None
    revoked_at: datetime | None = None

    def works_at(self, moment: datetime) -> bool:
        return self.revoked_at is None and (self.expires_at is None or moment < self.expires_at)


@dataclass(frozen=True, slots=True)
class IssuedKey:
    key: Key
    secret: str


class KeyInput(Input):
    name: Name | None = None
    agent: Name | None = None
    permissions: Annotated[list[Permission], Field(min_length=1)] | None = None
    audiences: Annotated[Names, Field(min_length=1)] | None = None
    expires_at: Moment | None = None


class KeyExpiry(Input):
    id: Name
    expires_at: Moment | None


def digest(secret: str) -> str:
    """The stored form of a secret. It holds 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


def mint(wanted: KeyInput, moment: datetime) -> IssuedKey:
    if wanted.expires_at and wanted.expires_at <= moment:
        raise Invalid("A new key's expiry must be in the future.", field="expires_at")
    secret = f"kith_{secrets.token_urlsafe(32)}"
    granted = wanted.permissions or (_AGENT_PERMISSIONS if wanted.agent else tuple(Permission))
    key = Key(
        id=new_id("key"),
        name=wanted.name or wanted.agent or "default",
        hint=secret[-4:],
        permissions=[permission for permission in Permission if permission in granted],
        created_at=moment,
        agent=wanted.agent,
        audiences=wanted.audiences,
        expires_at=wanted.expires_at,
    )
    return IssuedKey(key, secret)


def check_within(key: Key, caller: Caller) -> None:
    """Refuse to let a caller make or change a key that reaches further than its own."""
    if extra := set(key.permissions) - caller.permissions:
        raise Forbidden(f"A key cannot grant permissions that it lacks: {', '.join(sorted(extra))}.")
    if caller.bound_agent not in (None, key.agent):
        raise Forbidden(f"This key can only manage keys bound to its own agent, `{caller.bound_agent}`.")
    if caller.audiences is not None and (key.audiences is None or not caller.audiences.issuperset(key.audiences)):
        raise Forbidden("A key cannot grant audiences that it lacks. Name some of its own.")
