"""Lets requests in: once the services are up, with a key, and in their turn."""

from starlette.datastructures import Headers

from kith.api.http.admission import Admission
from kith.api.http.callers import bearer, named_agent, request_key
from kith.application import Services
from kith.core.caller import Caller
from kith.core.errors import Unavailable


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
        return await self.services.keys.authenticate(bearer(headers), named_agent(headers), request_key(headers))
