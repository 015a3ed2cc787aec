"""Recognises callers by JWT."""

from dataclasses import dataclass
from functools import partial

import jwt

from kith.auth.jwt_claims import Grant, JwtSettings, read_grant
from kith.auth.models import digest
from kith.auth.repository import keys
from kith.auth.service.credential_cache import CredentialCache
from kith.auth.service.signing_keys import SigningKeys
from kith.core.caller import Caller
from kith.core.errors import Unauthenticated
from kith.core.time import now
from kith.db.database import Database

_CLOCK_SKEW_SECONDS = 30
"""How far the provider's clock may be ahead. Expiry has no such allowance."""
_REMEMBERED = 10_000


@dataclass(frozen=True, slots=True)
class _Verified:
    grant: Grant
    kid: str | None
    key: jwt.PyJWK


class Tokens:
    def __init__(self, database: Database, settings: JwtSettings) -> None:
        self._settings = settings
        self._signing_keys = SigningKeys(settings)
        self._organizations = CredentialCache(partial(keys.organizations_named, database))
        self._verified: dict[str, _Verified] = {}

    async def caller(self, token: str) -> Caller:
        grant = await self._grant(token)
        if grant.expires_at <= now().timestamp():
            raise Unauthenticated("This token has expired. Get a new one.")
        organization = await self._organizations.find(grant.organization_name)
        if organization is None:
            raise Unauthenticated(f"This token's `{self._settings.org_claim}` claim names no organization here.")
        return grant.caller(organization)

    def forget_recent(self) -> None:
        self._organizations.forget_recent()

    async def _grant(self, token: str) -> Grant:
        """A signature is checked once, and again whenever the provider's keys have been fetched anew."""
        hashed = digest(token)
        seen = self._verified.get(hashed)
        if seen is None or seen.key is not await self._signing_keys.find(seen.kid, seen.key.algorithm_name):
            try:
                seen = await self._verify(token)
            except jwt.PyJWTError as error:
                raise Unauthenticated(f"This token is not valid: {str(error).rstrip('.')}.") from None
            if len(self._verified) >= _REMEMBERED:
                self._verified.clear()
            self._verified[hashed] = seen
        return seen.grant

    async def _verify(self, token: str) -> _Verified:
        settings, header = self._settings, jwt.get_unverified_header(token)
        algorithm, kid = str(header.get("alg")), header.get("kid")
        if algorithm not in settings.algorithms:
            raise Unauthenticated(f"A token must be signed with {' or '.join(sorted(settings.algorithms))}.")
        key = await self._signing_keys.find(kid, algorithm)
        if key is None:
            raise Unauthenticated("This token's `kid` is not among the identity provider's keys.")
        # Cognito's access tokens have no `aud`, and name the application instead. The signature is checked below.
        said = jwt.decode(token, options={"verify_signature": False})
        for_client = (said.get("aud"), said.get("token_use"), said.get("client_id")) == (
            None,
            "access",
            settings.audience,
        )
        claims = jwt.decode(
            token,
            key,
            [algorithm],
            {"require": ["exp", "iss", "sub"], "verify_aud": not for_client, "enforce_minimum_key_length": True},
            issuer=settings.issuer,
            audience=settings.audience,
            leeway=_CLOCK_SKEW_SECONDS,
        )
        return _Verified(read_grant(claims, settings), kid, key)
