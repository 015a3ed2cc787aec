"""Looks a set-up over, and says what is wrong with it and what to do. Nothing here starts, fetches or writes."""

import asyncio
from collections.abc import Collection, Iterator
from pathlib import Path

from kith.runtime.doctor import environment, machine, servers, store
from kith.runtime.doctor.findings import Diagnosis, warning


def examine(data_dir: Path | None, command_variables: Collection[str]) -> Iterator[Diagnosis]:
    """`command_variables` are those that commands read, which are not settings."""
    settings, findings = environment.read(data_dir)
    yield from findings
    yield from environment.unknown_variables(command_variables)
    if settings is None:
        yield warning("Settings", "Nothing else can be checked until they are right.")
        return
    yield from environment.tracing()
    if settings.neo4j_uri is None:
        yield from machine.data_directory(settings)
        yield from machine.java_and_jars(settings)
    yield from machine.models(settings)
    yield from asyncio.run(store.examine(settings))
    yield from servers.gateway(settings)
    yield from asyncio.run(servers.noticing_endpoint(settings))
