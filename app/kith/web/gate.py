"""Lets requests in: once the services are up, with a key, and in their turn."""

from urllib.parse import unquote_to_bytes

from starlette.datastructures import Headers

from kith.domain.callers import Caller
from kith.domain.errors import Invalid, Unavailable
from kith.domain.inputs import Input, Name, parse
from kith.services.registry import Services
from kith.web.admission import Admission


class _AgentHeader(Input):
    agent: Name


class Gate:
    """The server answers from its first moment, while Neo4j and the model may take minutes to fetch."""

    admission: Admission
    """There once the gate is open, which it is for anybody who has a caller."""

    def __init__(self) -> None:
        self._services: Services | None = None

    def open(self, services: Services) -> None:
        self._services = services
        self.admission = Admission(services.limits)

    @property
    def services(self) -> Services:
        if self._services is None:
            raise Unavailable("Kith is starting. Try again once /readyz answers.")
        return self._services

    async def caller(self, headers: Headers) -> Caller:
        return await self.services.keys.authenticate(
            bearer(headers), _named_agent(headers), headers.get("idempotency-key") or None
        )


def bearer(headers: Headers) -> str | None:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def _named_agent(headers: Headers) -> str | None:
    if not (header := headers.get("x-kith-agent")):
        return None
    try:
        name = unquote_to_bytes(header.encode("latin-1")).decode()
    except UnicodeDecodeError:
        raise Invalid("X-Kith-Agent must be UTF-8, which may be percent-encoded.", field="agent") from None
    return parse(_AgentHeader, {"agent": name}).agent
