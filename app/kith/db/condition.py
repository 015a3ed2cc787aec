"""Reads the state that a store is in, without migrating it."""

import re
from dataclasses import dataclass

from kith.db.database import Runner
from kith.db.migrations import applied
from kith.db.statements import CYPHER, Statement, source


@dataclass(frozen=True)
class Index:
    name: str
    type: str
    state: str
    percent: float


@dataclass(frozen=True)
class Condition:
    version: str
    migrations: list[str]
    indexes: list[Index]
    model: str | None


_VERSION = Statement("db/condition/version", str)
_INDEXES = Statement("db/condition/indexes", Index)
_MODEL = Statement("db/condition/model", str)

_SCHEMA_CHANGE = re.compile(r"\b(CREATE|DROP) (?:[A-Z]+ )?(?:INDEX|CONSTRAINT) (\w+)")


async def condition(database: Runner) -> Condition:
    return Condition(
        await _VERSION.one(database),
        sorted(await applied(database)),
        await _INDEXES.all(database),
        await _MODEL.first(database),
    )


def expected() -> dict[str, set[str]]:
    """Each migration, with the indexes that it makes and that no later one drops. A constraint's has its name."""
    made: dict[str, set[str]] = {}
    for path in sorted((CYPHER / "migrations").glob("*.cypher")):
        made[path.stem] = set()
        for verb, name in _SCHEMA_CHANGE.findall(source(f"migrations/{path.stem}")):
            for names in made.values():
                names.discard(name)
            if verb == "CREATE":
                made[path.stem].add(name)
    return made
