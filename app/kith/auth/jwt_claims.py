"""JWTs from a deployment's own identity provider, and the caller that their claims stand for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl
from pydantic_settings import NoDecode

from kith.core.caller import Caller, Permission
from kith.core.errors import KithError, Unauthenticated
from kith.core.ids import token
from kith.core.inputs import Input, Name, Names, parse
from kith.core.organization import Organization

TOKEN_LENGTH = 16 * 1024
_SHAPE = re.compile(r"[\w-]+\.[\w-]+\.[\w-]*", re.ASCII)
_EVERY_AUDIENCE = "*"

Algorithm = Literal["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
"""Only those with public keys: with a shared secret, whoever can read the key set could sign."""
_USUAL: frozenset[Algorithm] = frozenset({"RS256"})
_ALL_BUT_ADMIN = frozenset(Permission) - {Permission.ADMIN}


def _words(given: object) -> object:
    return given.replace(",", " ").split() if isinstance(given, str) else given


def _listed(given: object) -> object:
    return given.split(",") if isinstance(given, str) else given


def _only(given: object) -> object:
    """Keycloak names a user's organizations in a list, or as an object's keys."""
    return next(iter(given)) if isinstance(given, list | dict) and len(given) == 1 else given


def _secured(url: HttpUrl) -> HttpUrl:
    if url.scheme != "https" and url.host not in ("localhost", "127.0.0.1", "[::1]"):
        raise ValueError("must be an https address, since whoever can change the answer can sign in as anybody")
    return url


class JwtSettings(Input):
    jwks_url: Annotated[HttpUrl, AfterValidator(_secured)]
    issuer: Name
    audience: Name
    algorithms: Annotated[frozenset[Algorithm], NoDecode, BeforeValidator(_words), Field(min_length=1)] = _USUAL
    allow: Annotated[frozenset[Permission], NoDecode, BeforeValidator(_words)] = _ALL_BUT_ADMIN
    """The most that a token can hold. With `admin`, it could make a key that outlives it."""
    org_claim: Name = "kith_org"
    permissions_claim: Name = "kith_permissions"
    agent_claim: Name = "kith_agent"
    audiences_claim: Name = "kith_audiences"


class _Claims(Input):
    sub: Name
    org: Annotated[Name, BeforeValidator(_only)]
    permissions: Annotated[list[str], BeforeValidator(_words)] = Field(default_factory=lambda: ["read"])
    agent: Name | None = None
    audiences: Annotated[Names, BeforeValidator(_listed)] = Field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Grant:
    """What a genuine token says."""

    organization_name: str
    holder: str
    """Stands where a key's id would. It is the same for all of a subject's tokens, so that they share its limits."""
    subject: str
    permissions: frozenset[Permission]
    audiences: frozenset[str] | None
    agent: str | None
    expires_at: int

    def caller(self, organization: Organization) -> Caller:
        return Caller(organization, self.holder, self.subject, self.permissions, self.audiences, self.agent)


def is_token(secret: str) -> bool:
    """A key has no dots."""
    return "." in secret and len(secret) <= TOKEN_LENGTH and _SHAPE.fullmatch(secret) is not None


def read_grant(claims: Mapping[str, Any], settings: JwtSettings) -> Grant:
    """A claim that is left out grants the least, and one that is malformed refuses the token."""
    names = {
        "sub": "sub",
        "org": settings.org_claim,
        "permissions": settings.permissions_claim,
        "agent": settings.agent_claim,
        "audiences": settings.audiences_claim,
    }
    found = {field: _claim(claims, name) for field, name in names.items()}
    try:
        said = parse(_Claims, {field: value for field, value in found.items() if value is not None})
    except KithError as refusal:
        raise Unauthenticated(
            f"This token's `{names[refusal.field or 'sub']}` claim is missing or malformed."
        ) from None
    scopes = {each.lower() for each in said.permissions}
    return Grant(
        organization_name=said.org,
        holder=f"jwt_{token(settings.issuer, said.sub)}",
        subject=said.sub,
        permissions=frozenset(each for each in settings.allow if _scopes(each, settings) & scopes),
        audiences=None if said.audiences == [_EVERY_AUDIENCE] else frozenset(said.audiences),
        agent=said.agent,
        expires_at=int(claims["exp"]),
    )


def _claim(claims: Any, name: str) -> object:
    """The claim of this name, or else the one at this path, such as `realm_access.roles`."""
    if name in claims:
        return claims[name]
    for part in name.split("."):
        claims = claims.get(part) if isinstance(claims, dict) else None
    return claims


def _scopes(permission: Permission, settings: JwtSettings) -> set[str]:
    """The ways that providers spell it. A scope for another resource, such as `read:billing`, is none of them."""
    resources = ("kith", "memory", settings.audience.lower().rstrip("/"))
    pairs = [pair for each in resources for pair in ((each, permission), (permission, each))]
    return {permission, *(mark.join(pair) for pair in pairs for mark in "/:.")}
