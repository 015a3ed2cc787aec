"""Keys: recognising them, and making, listing and ending them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kith.auth.jwt_claims import is_token
from kith.auth.models import IssuedKey, Key, KeyExpiry, KeyInput, check_within, digest, mint
from kith.auth.repository import audit, keys
from kith.auth.service.credential_cache import CredentialCache
from kith.auth.service.tokens import Tokens
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, NotFound, Unauthenticated
from kith.core.time import now
from kith.db.database import Database
from kith.db.idempotency import idempotency_id, repeated, write_once
from kith.db.writer import Transaction, Writer


class Keys:
    def __init__(self, database: Database, writer: Writer, tokens: Tokens | None = None) -> None:
        self._database = database
        self._writer = writer
        self._tokens = tokens
        self._credentials = CredentialCache(partial(keys.by_digests, database))

    async def authenticate(
        self, secret: str | None, named_agent: str | None = None, request_key: str | None = None
    ) -> Caller:
        if not secret:
            raise Unauthenticated("Send a key in the header `Authorization: Bearer KEY`.")
        caller = await (self._tokens.caller(secret) if self._tokens and is_token(secret) else self._holder(secret))
        return replace(caller, named_agent=caller.agent(named_agent), request_key=request_key)

    async def create(self, caller: Caller, wanted: KeyInput) -> IssuedKey:
        caller.require(Permission.ADMIN)
        issued = mint(wanted, now())
        check_within(issued.key, caller)

        async def work(transaction: Transaction) -> str:
            await keys.create(transaction, issued.key, digest(issued.secret))
            await audit.record(transaction, caller, "create_key", issued.key.id)
            return issued.key.id

        if (made := await write_once(self._writer, caller, work, str, "key", wanted)) != issued.key.id:
            raise Conflict(f"An earlier try made the key {made}, and a secret is shown only once. Revoke it if lost.")
        return issued

    async def every(self, caller: Caller) -> list[Key]:
        caller.require(Permission.ADMIN)
        return await keys.every(self._database, caller.org)

    async def set_expiry(self, caller: Caller, expiry: KeyExpiry) -> Key:
        return await self._change(
            caller,
            expiry.id,
            "set_key_expiry",
            lambda key: replace(key, expires_at=expiry.expires_at),
            idempotency_id(caller, "expiry", expiry),
        )

    async def revoke(self, caller: Caller, key_id: str) -> Key:
        return await self._change(
            caller, key_id, "revoke_key", lambda key: replace(key, revoked_at=key.revoked_at or now())
        )

    def forget_recent(self) -> None:
        """Make a change to a key or an organization show at once on this gateway."""
        self._credentials.forget_recent()
        if self._tokens:
            self._tokens.forget_recent()

    async def _holder(self, secret: str) -> Caller:
        credential = await self._credentials.find(digest(secret))
        if credential is None or not credential.key.works_at(now()):
            raise Unauthenticated("This key is unknown, expired or revoked. `kith key create` makes a new one.")
        key = credential.key
        return Caller(
            organization=credential.organization,
            key_id=key.id,
            name=key.name,
            permissions=frozenset(key.permissions),
            audiences=None if key.audiences is None else frozenset(key.audiences),
            bound_agent=key.agent,
        )

    async def _change(
        self, caller: Caller, key_id: str, action: str, change: Callable[[Key], Key], request_id: str | None = None
    ) -> Key:
        caller.require(Permission.ADMIN)

        async def work(transaction: Transaction) -> Key:
            key = await keys.by_id(transaction, caller.org, key_id)
            if key is None:
                raise NotFound("There is no key with this id. Listing the keys shows their ids.", field="id")
            check_within(key, caller)
            if await repeated(transaction, request_id):
                return key
            if (changed := change(key)) != key:
                await keys.update(transaction, changed)
                await audit.record(transaction, caller, action, key.id)
            return changed

        changed = await self._writer.write(caller.org, work, vital=True)
        self.forget_recent()
        return changed
