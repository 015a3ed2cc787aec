"""Counts the db hits of each statement that a gateway in this process sends."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from kith.db.database import Database
from kith.db.read_batcher import _shared
from kith.db.statements import Statement


@contextmanager
def profiled(database: Database) -> Iterator[Counter[str]]:
    """The hits so far, by the name of the statement. Each still runs just once, under PROFILE."""
    hits: Counter[str] = Counter()
    names: dict[str, str] = {}
    text_of = Statement._text

    def naming(statement: Statement[Any], *arguments: Any, **named: Any) -> str:
        text = text_of(statement, *arguments, **named)
        names[text] = names[_shared(text)[0]] = statement.name
        return text

    async def fetch(where: Any, query: object, parameters: Mapping[str, object]) -> list[Any]:
        cypher = str(query)
        result = await where.run(f"PROFILE {cypher}", dict(parameters))
        rows = [record[0] async for record in result]
        hits[names.get(cypher, cypher)] += _hits((await result.consume()).profile)
        return rows

    with patch.object(Statement, "_text", naming), patch.object(database, "_fetch", fetch):
        yield hits


def _hits(operator: Mapping[str, Any]) -> int:
    return operator.get("dbHits", 0) + sum(map(_hits, operator.get("children", ())))
