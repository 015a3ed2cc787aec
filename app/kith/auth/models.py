"""API keys."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from kith.core.caller import Caller, Permission
from kith.core.errors import Forbidden, Invalid
from kith.core.ids import new_id
from kith.core.inputs import Id, Input, Moment, Name, Names
from kith.core.pagination import Cursor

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
    name: Name | None = Field(None, description="Its name. The default is its agent's, or `default`.")
    agent: Name | None = Field(None, description="Binds it to this agent, as whom it then always acts.")
    permissions: Annotated[list[Permission], Field(min_length=1)] | None = Field(
        None, description="The default is READ and WRITE for an agent's key, otherwise all."
    )
    audiences: Annotated[Names, Field(min_length=1)] | None = Field(
        None, description="The audiences that it holds. The default is all of them."
    )
    expires_at: Moment | None = Field(None, description="When it stops working. The default is never.")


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


_SHORTEST = 32


@dataclass(frozen=True, slots=True)
class Operator:
    """Proof that a request came with the operator key."""

    request_key: str | None = None
    """The request's idempotency key."""


def operator_secrets(setting: SecretStr) -> list[str]:
    """There are two while one replaces the other."""
    return setting.get_secret_value().replace(",", " ").split()


def _strong(setting: SecretStr) -> SecretStr:
    if any(len(secret) < _SHORTEST or not secret.isascii() for secret in operator_secrets(setting)):
        raise ValueError(f"must be at least {_SHORTEST} random ASCII characters, as from `openssl rand -hex 32`")
    return setting


OperatorKey = Annotated[SecretStr, AfterValidator(_strong)]


@dataclass(frozen=True, slots=True)
class AuditEvent:
    id: str
    action: str
    by: str
    """The agent that the key is bound to, or else the key's own name."""
    at: datetime
    counts: str
    """A JSON object of how many things of each kind it touched."""
    key_id: str | None = None
    subject_id: str | None = None
    """An opaque id. Never a contact key, a user id or anything else that a caller chose."""
    claimed_agent: str | None = None
    """The agent that an unbound key said it acted for, which nothing verifies."""

    def cursor(self) -> Cursor:
        return Cursor(self.at, self.id)


class AuditFilter(Input):
    action: Name | None = Field(None, description="This action.")
    by: Name | None = Field(None, description="By the key with this name, or bound to this agent.")
    claimed_agent: Name | None = Field(None, description="By an unbound key that named this agent.")
    subject_id: Id | None = Field(None, description="Done to this.")
    since: Moment | None = Field(None, description="At or after this time.")
    until: Moment | None = Field(None, description="Before this time.")
