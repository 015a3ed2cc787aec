"""Exporting organizations and importing them again, for whoever runs Kith."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from kith.auth.repository import organizations
from kith.backup import invariants
from kith.backup.file_format import VECTOR, ExportDecoder, ExportEncoder, Header, Listed, Model
from kith.backup.repository.restore import Restoring
from kith.backup.repository.snapshots import snapshot
from kith.backup.service.upgrades import upgrade
from kith.core.errors import Conflict, Invalid, NotFound, Unavailable
from kith.core.graph import Node
from kith.core.organization import Organization
from kith.core.time import now
from kith.db import migrations
from kith.db.database import Database
from kith.search.generations import Generation
from kith.search.repository import vectors

Progress = Callable[[int], None]


@dataclass(frozen=True, slots=True)
class Exported:
    nodes: int
    unfit: int
    """How many of them are damaged in a way for which an import would refuse the file."""


def _quietly(_: int) -> None:
    pass


async def export(
    database: Database, wanted: Sequence[Organization], write: Callable[[bytes], object], progress: Progress = _quietly
) -> Exported:
    """Write an export's lines. Each organization is as it stood when its first line is written."""
    generation, encoder = await _current(database), ExportEncoder()
    header = Header(
        created_at=now(),
        organizations=[Listed(id=each.id, name=each.name) for each in wanted],
        model=generation and Model(name=generation.model, dimensions=generation.dimensions, version=generation.version),
        migrations=sorted(await migrations.applied(database)),
    )
    write(encoder.header(header))
    stored = vectors.property_of(generation.number if generation else 0)
    unfit = 0
    for organization in wanted:
        async with snapshot(database, organization.id, progress) as nodes:
            if await _current(database) != generation:
                raise Conflict("The store's embedding model changed during the export. Export again.")
            for node in nodes:
                unfit += invariants.unfit(node) is not None
                write(encoder.node(_with_vector(node, stored, VECTOR)))
    write(encoder.end())
    return Exported(encoder.nodes, unfit)


async def restore(
    database: Database, lines: Iterable[str], only: str | None = None, progress: Progress = _quietly
) -> list[Listed]:
    """Import an export's organizations, or the one of this name: all of them, or nothing."""
    decoder = ExportDecoder(lines)
    header = decoder.header
    wanted = {each.id: each for each in header.organizations if only in (None, each.name)}
    if only is not None and not wanted:
        names = ", ".join(each.name for each in header.organizations) or "none"
        raise NotFound(f"The export has no organization named `{only}`. It has: {names}.")
    await _check_room(database, header, list(wanted.values()))
    generation = await _generation_for(database, header.model)

    def prepared(nodes: Iterable[Node]) -> Iterator[Node]:
        for node in nodes:
            progress(1)
            yield _with_vector(node, VECTOR, vectors.property_of(generation))

    restoring, missed = Restoring(database), await migrations.applied(database) - set(header.migrations)
    try:
        for org, nodes in groupby(decoder.nodes(), lambda node: node.properties["org"]):
            if org in wanted:
                await restoring.add(
                    org, wanted[org].name, prepared(nodes), lambda made, guard: upgrade(database, made, missed, guard)
                )
        if await _generation_for(database, header.model) != generation:
            raise Conflict("The store was re-embedded during the import. Import again.")
        if header.model:
            await vectors.claim_model(database, header.model.name, header.model.dimensions, header.model.version)
        await restoring.show()
    except BaseException:
        with suppress(Unavailable):  # The next import or a server's sweep deletes it then.
            await restoring.abandon()
        raise
    return list(wanted.values())


async def _check_room(database: Database, header: Header, wanted: Sequence[Listed]) -> None:
    if unknown := set(header.migrations) - await migrations.applied(database):
        raise Invalid(f"The export was made by a newer Kith (it has migration {max(unknown)}). Upgrade Kith.")
    taken = {mark for each in await organizations.every(database) for mark in (each.id, each.name)}
    for each in wanted:
        if each.id in taken or each.name in taken:
            raise Conflict(
                f"The organization `{each.name}` exists in this store already, and an import never changes one. "
                "Import into another store, or remove it first with `kith org delete`."
            )


async def _current(database: Database) -> Generation | None:
    found = await vectors.generations(database)
    return found.current if found else None


async def _generation_for(database: Database, model: Model | None) -> int:
    """The store's generation of vectors, if the export's can join it."""
    found = await vectors.generations(database)
    if found is None or model is None:
        return 0
    if found.coming:
        raise Conflict("This store is being re-embedded. Import once `kith reembed` has finished.")
    current = found.current
    if (current.model, current.dimensions) != (model.name, model.dimensions):
        raise Conflict(
            f"The export's vectors were made by {model.name}, and this store's by {current.model}. Import it into an "
            f"empty data directory, run `kith reembed --model {current.model}` there, and export it again."
        )
    if current.version != model.version:  # A store that has no vectors yet takes the export's.
        current = (await vectors.claim_model(database, model.name, model.dimensions, model.version)).current
    if current.version < model.version:
        raise Conflict(f"This store gives texts to {model.name} in an older way than the export. Run `kith reembed`.")
    if current.version > model.version:
        raise Conflict(
            f"The export gave texts to {model.name} in an older way than this store. Import it into an empty data "
            "directory, run `kith reembed` there, and export it again."
        )
    return current.number


def _with_vector(node: Node, old: str, new: str) -> Node:
    """A passage with only the vector under `old`, which is now under `new`."""
    if node.kind != "Passage":
        return node
    kept = {name: value for name, value in node.properties.items() if not name.startswith(VECTOR)}
    return replace(node, properties=kept | {new: node.properties[old]} if old in node.properties else kept)
