"""Lets requests in: once the services are up, and with a key."""

from urllib.parse import unquote_to_bytes

from starlette.datastructures import Headers

from kith.domain.callers import Caller
from kith.domain.errors import Invalid, Unavailable
from kith.domain.inputs import Input, Name, parse
from kith.services.registry import Services


class _AgentHeader(Input):
    agent: Name


class Gate:
    """The server answers from its first moment, while Neo4j and the model may take minutes to fetch."""

    def __init__(self) -> None:
        self._services: Services | None = None

    def open(self, services: Services) -> None:
        self._services = services

    @property
    def services(self) -> Services:
        if self._services is None:
            raise Unavailable("Kith is starting. Try again once /readyz answers.")
        return self._services

    async def caller(self, headers: Headers) -> Caller:
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        bearer = secret.strip() if scheme.lower() == "bearer" else None
        return await self.services.keys.authenticate(
            bearer, _named_agent(headers), headers.get("idempotency-key") or None
        )


def _named_agent(headers: Headers) -> str | None:
    if not (header := headers.get("x-kith-agent")):
        return None
    try:
        name = unquote_to_bytes(header.encode("latin-1")).decode()
    except UnicodeDecodeError:
        raise Invalid("X-Kith-Agent must be UTF-8, which may be percent-encoded.", field="agent") from None
    return parse(_AgentHeader, {"agent": name}).agent
