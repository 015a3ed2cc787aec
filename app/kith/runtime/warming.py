"""Spends a new server's idle moments on the reads that its first callers would otherwise wait for.

Neo4j takes up to a second to plan a statement that it has not seen, and Java runs code slowly until it has run often.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

from kith.api.graphql.context import Context
from kith.api.graphql.operations import Operation
from kith.application import Services
from kith.auth.service.organizations import local_caller
from kith.core.errors import Unavailable

SEARCHES = 500
_IDLE_SECONDS = 1.0

_LATEST = "{ entries(first: 100) { nodes { title } } }"
_SEARCH = "query ($query: String!) { search(query: $query, limit: 10) { entry { id } } }"
USUAL = (
    "{ entries(first: 1) { nodes { entities { label } statusHistory { at } revisions { nodes { id } } } } }",
    "{ entities(first: 1) { nodes { id entries { nodes { id } } } } }",
    '{ recall(filter: {userId: "nobody"}) { nodes { id } } }',
    "{ notes(first: 1) { nodes { id } } }",
    "{ agents { name } }",
)


async def warm_up(services: Services, quiet_for: Callable[[], float]) -> None:
    """Read as the organization that wrote last, whenever callers have left the gateway quiet for a second."""

    async def ask(document: str, **variables: object) -> Any:
        while quiet_for() < _IDLE_SECONDS:  # noqa: ASYNC110 (there is no event for nothing happening)
            await asyncio.sleep(_IDLE_SECONDS)
        answer = await Operation(query=document, variables=variables).answer(Context(services, caller))
        return answer and answer.get("data")

    with suppress(Unavailable):
        if (organization := await services.organizations.latest_written()) is None:
            return
        caller = local_caller(organization)
        latest = await ask(_LATEST)
        titles = [entry["title"] for entry in latest["entries"]["nodes"]] if latest else []
        for place, title in enumerate(islice(cycle(titles), SEARCHES)):
            await ask(_SEARCH, query=title)
            if place < len(USUAL):
                await ask(USUAL[place])
