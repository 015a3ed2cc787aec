"""The identity provider's public keys, kept from its JWKS address."""

import asyncio
import json
import logging
import math
import time
from contextlib import suppress
from typing import Any

import httpx
from jwt import PyJWK, PyJWTError

from kith.auth.jwt_claims import JwtSettings
from kith.core.errors import SetupError, Unavailable

log = logging.getLogger(__name__)

FRESH_SECONDS = 300
USABLE_SECONDS = 3600
"""How long the last keys outlast a provider that is down."""
REST_SECONDS = 10
"""The least time between fetches, whatever callers send."""
_FETCH_SECONDS = 5
_MOST_BYTES = 256 * 1024


class SigningKeys:
    def __init__(self, settings: JwtSettings) -> None:
        self._settings = settings
        self._trust = httpx.create_ssl_context()
        self._keys: dict[tuple[object, str], PyJWK] = {}
        self._fetched_at = self._tried_at = -math.inf
        self._fetching: asyncio.Task[None] | None = None

    async def find(self, kid: str | None, algorithm: str) -> PyJWK | None:
        """A key that is known is returned at once, even while it is being fetched again."""
        moment = time.monotonic()
        known = self._keys.get((kid, algorithm)) if moment - self._fetched_at < USABLE_SECONDS else None
        wanted = known is None or moment - self._fetched_at > FRESH_SECONDS
        if wanted and self._fetching is None and moment - self._tried_at >= REST_SECONDS:
            self._tried_at = moment
            self._fetching = asyncio.create_task(self._refresh())
        if known is not None:
            return known
        if self._fetching is not None:
            await asyncio.shield(self._fetching)
        if self._fetched_at < self._tried_at:
            raise Unavailable("The identity provider's keys could not be fetched. Try again shortly.")
        return self._keys.get((kid, algorithm))

    async def _refresh(self) -> None:
        try:
            match json.loads(await self._download()):
                case {"keys": list(listed)}:
                    self._keys = await asyncio.to_thread(self._usable, listed)
                    self._fetched_at = time.monotonic()
                case _:
                    raise SetupError("it is not a key set")
        except (httpx.HTTPError, TimeoutError, ValueError, SetupError) as error:
            log.warning("KITH_JWT__JWKS_URL gave no keys: %s", error)
        finally:
            self._fetching = None

    async def _download(self) -> bytes:
        content = b""
        async with (
            asyncio.timeout(_FETCH_SECONDS),
            httpx.AsyncClient(verify=self._trust) as http,
            http.stream("GET", str(self._settings.jwks_url)) as response,
        ):
            if response.status_code != 200:
                raise SetupError(f"it answered {response.status_code}")
            async for chunk in response.aiter_bytes():
                if len(content := content + chunk) > _MOST_BYTES:
                    raise SetupError(f"it is longer than {_MOST_BYTES} bytes")
        return content

    def _usable(self, listed: list[Any]) -> dict[tuple[object, str], PyJWK]:
        """By id and algorithm. A key that names no algorithm serves each allowed one of its type."""
        keys: dict[tuple[object, str], PyJWK] = {}
        for each in listed:
            for algorithm in self._settings.algorithms:
                if isinstance(each, dict) and (each.get("use", "sig"), each.get("alg", algorithm)) == (
                    "sig",
                    algorithm,
                ):
                    with suppress(PyJWTError, TypeError):
                        keys[each.get("kid"), algorithm] = PyJWK(each, algorithm)
        return keys
