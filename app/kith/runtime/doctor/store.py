"""Checks Neo4j, and what Kith has put in it."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager

from kith.core.errors import SetupError, Unavailable
from kith.db.condition import Condition, condition, expected
from kith.db.database import Database, connect
from kith.runtime.doctor.findings import Diagnosis, fault, ok, warning
from kith.runtime.storage import external_database, served_neo4j
from kith.settings import Settings

OLDEST_NEO4J = (2026, 8)
_TIMEOUT_SECONDS = 30


async def examine(settings: Settings) -> list[Diagnosis]:
    connection: AbstractAsyncContextManager[Database]
    try:
        if own := served_neo4j(settings):
            connection = connect(own.bolt_uri, own.user, own.password, "neo4j")
        elif settings.neo4j_uri:
            connection = external_database(settings)
        else:
            return [warning("Neo4j", "It is not running, so the store was not checked. Ask again while Kith serves.")]
        async with asyncio.timeout(_TIMEOUT_SECONDS), connection as database:
            return list(judged(await condition(database), settings.embedding_model))
    except TimeoutError:
        return [fault("Neo4j", f"It did not answer within {_TIMEOUT_SECONDS} seconds. Look at its log and its load.")]
    except (SetupError, Unavailable, OSError) as error:
        return [fault("Neo4j", str(error))]


def judged(found: Condition, model: str) -> Iterator[Diagnosis]:
    # Aura gives a version of its own, such as `5.27-aura`, whatever it runs.
    if "aura" not in found.version and tuple(map(int, re.findall(r"\d+", found.version))) < OLDEST_NEO4J:
        yield fault(
            "Neo4j", "It is version {}, and Kith needs {}.{:02}. Upgrade it.".format(found.version, *OLDEST_NEO4J)
        )
    else:
        yield ok("Neo4j", f"Version {found.version} answers.")

    known = expected()
    if newer := set(found.migrations).difference(known):
        yield fault("Migrations", f"The store was written by a newer Kith (it has {max(newer)}). Upgrade Kith.")
        return
    if pending := known.keys() - found.migrations:
        yield warning("Migrations", f"{len(pending)} of {len(known)} are still to run. `kith serve` runs them.")
    else:
        yield ok("Migrations", f"All {len(known)} have run.")

    yield from _indexes(found, known)
    if found.model == model:
        yield ok("Vectors", f"They were made by {model}.")
    elif found.model:
        advice = f"Set KITH_EMBEDDING_MODEL to the first, or run `kith reembed --model {model}`."
        yield fault("Vectors", f"They were made by {found.model}, and the settings name {model}. {advice}")


def _indexes(found: Condition, known: dict[str, set[str]]) -> Iterator[Diagnosis]:
    names, problems = {index.name for index in found.indexes}, []
    for migration in found.migrations:
        for name in sorted(known[migration] - names):
            problems.append(fault("Indexes", f"`{name}` is missing. Run its statement in {migration}.cypher again."))
    if found.model and not any(index.type == "VECTOR" for index in found.indexes):
        problems.append(fault("Indexes", "The vector index is missing. Restart `kith serve`, which makes it."))
    for index in found.indexes:
        if index.state == "POPULATING":
            problems.append(warning("Indexes", f"`{index.name}` is {index.percent:.0f}% built. Wait for it."))
        elif index.state != "ONLINE":
            problems.append(fault("Indexes", f"`{index.name}` has failed. Drop it in Neo4j, and ask again."))
    yield from problems or [ok("Indexes", f"All {len(names)} are online.")]
