"""Where it is served."""

from starlette.routing import BaseRoute

from kith.web.gate import Gate


def routes(gate: Gate) -> list[BaseRoute]:
    return []
