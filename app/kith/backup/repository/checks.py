"""Looks for breaches of the graph's invariants.

It reads without the lock, where a commit can show in part. So whatever looks wrong is examined again under the lock,
and counts only if it still is.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from neo4j.vector import Vector
from pydantic import ValidationError

from kith.auth.repository import organizations
from kith.backup import invariants as graph_rules
from kith.backup.invariants import Breach
from kith.core.graph import Node
from kith.core.registry import kinds
from kith.core.time import now
from kith.db import graph_stream as graph_copy
from kith.db.database import Database, Runner, Vanished
from kith.db.statements import Statement
from kith.search.generations import Generation
from kith.search.repository import lucene, vectors
from kith.search.repository.vectors import VectorStatement

_RELATIONS = Statement("backup/checks/relations", tuple[str, str])
_PASSAGES = Statement("backup/checks/passages", tuple[str, int])
_INDEXED = VectorStatement("backup/checks/indexed", tuple[bool, set[str], set[str]])
_STRAYS = Statement("backup/checks/strays", tuple[str, str, str])


class _Suspect(NamedTuple):
    place: str
    """What to examine again: the node or, for a passage, its owner."""
    node: Node
    fault: str

    def breach(self) -> Breach:
        return Breach(
            str(self.node.properties.get("org")), self.node.kind or "", graph_rules.name(self.node), self.fault
        )


async def organization(database: Database, org: str, progress: Callable[[int], None]) -> AsyncIterator[Breach]:
    for kind in kinds():
        if kind == "Passage":
            continue
        async with aclosing(graph_copy.places(database, org, kind)) as batches:
            async for batch in batches:
                examine = partial(_examine, org, kind)
                with suppress(Vanished, ValidationError):
                    doubtful = batch
                    doubtful = list({suspect.place: None for suspect in await examine(batch, database)})
                for breach in await _confirmed(database, org, partial(examine, doubtful)) if doubtful else ():
                    yield breach
                progress(len(batch))


async def strays(database: Database, org: str | None) -> AsyncIterator[Breach]:
    """Nothing leads to these, so this looks at every node of the store."""

    async def examine(places: Sequence[str], runner: Runner) -> list[_Suspect]:
        found = await _STRAYS.all(runner, places=places, kinds=list(kinds()))
        nodes = await graph_copy.nodes(runner, None, [place for place, _, _ in found])
        return [_Suspect(place, nodes[place], fault) for place, _, fault in found if place in nodes]

    doubtful = defaultdict(list)
    async with aclosing(_STRAYS.stream(database, org=org, kinds=list(kinds()))) as found:
        async for place, owner, _ in found:
            doubtful[owner].append(place)
    for owner, places in doubtful.items():
        for start in range(0, len(places), graph_copy.BATCH_NODES):
            async with graph_copy.stilled(database, owner) as (transaction, _):
                suspects = await examine(places[start : start + graph_copy.BATCH_NODES], transaction)
            for suspect in suspects:
                if suspect.node.properties.get("org", "") == owner:
                    yield suspect.breach()


async def _confirmed(
    database: Database, org: str, examine: Callable[[Runner], Awaitable[list[_Suspect]]]
) -> list[Breach]:
    async with graph_copy.stilled(database, org) as (transaction, seq):
        if seq is None and org not in {each.id for each in await organizations.every(transaction)}:
            return []
        return [suspect.breach() for suspect in await examine(transaction)]


async def _examine(org: str, kind: str, places: Sequence[str], runner: Runner) -> list[_Suspect]:
    nodes = {place: node for place, node in (await graph_copy.nodes(runner, org, places)).items() if node.kind == kind}
    suspects = [_Suspect(place, node, fault) for place, node in nodes.items() for fault in graph_rules.faults(node)]
    for place, fault in await _RELATIONS.all(runner, org=org, kind=kind, places=list(nodes), now=now()):
        suspects.append(_Suspect(place, nodes[place], fault))
    if kinds()[kind].texts:
        fit = {place: node for place, node in nodes.items() if node.is_memory and not graph_rules.unfit(node)}
        suspects += await _examine_passages(runner, org, fit)
    return suspects


async def _examine_passages(runner: Runner, org: str, memories: Mapping[str, Node]) -> list[_Suspect]:
    generations = await vectors.generations(runner)
    owners = {node.properties["id"]: (place, node.metadata()) for place, node in memories.items()}
    suspects, having, searchable = [], set(), {}
    found = await _PASSAGES.all(runner, places=list(memories))
    async for place, passage in graph_copy.nodes_found(runner, org, found):
        if (owner_id := next((key for key in passage.linked("OF") if key in owners), None)) is None:
            continue
        owner, passage_metadata = owners[owner_id]
        having.add(owner)
        unfit = graph_rules.unfit(passage)
        faults = [unfit] if unfit else list(graph_rules.passage_faults(passage, passage_metadata))
        if not (generations and _has_vector(passage, generations.current)):
            faults.append("has no vector of the store's model")
        suspects += [_Suspect(owner, passage, fault) for fault in faults]
        if not faults:
            searchable[place] = _Suspect(owner, passage, "")
    for place, memory in memories.items():
        if place not in having and memory.texts():
            suspects.append(_Suspect(place, memory, "has no passages"))
        elif place in having and memory.properties.get("purged"):
            suspects.append(_Suspect(place, memory, "was purged, and has passages"))
    if generations and searchable:
        # Pages do not come in the order of time, so a stretch from one to another could span a whole folder.
        by_moment = next(iter(memories.values())).kind == "Page"
        suspects += await _unindexed(runner, org, generations.current, searchable, by_moment)
    return suspects


def _has_vector(passage: Node, generation: Generation) -> bool:
    vector = passage.properties.get(vectors.property_of(generation.number))
    return isinstance(vector, np.ndarray) and len(vector) == generation.dimensions


async def _unindexed(
    runner: Runner, org: str, generation: Generation, passages: Mapping[str, _Suspect], by_moment: bool
) -> list[_Suspect]:
    """Neither index can be asked for one node, so each is asked for all that it has from these passages' times."""
    groups = defaultdict(list)
    for place, (_, passage, _) in sorted(passages.items(), key=lambda pair: pair[1].node.properties["at"]):
        groups[passage.properties["space"], by_moment and passage.properties["at"]].append(place)
    suspects, waiting, limit = [], list(groups.values()), 2 * max(map(len, groups.values()))
    any_vector = Vector(np.ones(generation.dimensions, dtype=np.float32))
    while waiting:
        stretches = [_stretch(passages[group[0]].node, passages[group[-1]].node) for group in waiting]
        answers = await _INDEXED.all(
            runner, org=org, generation=generation.number, stretches=stretches, vector=any_vector, limit=limit
        )
        cut_short = []
        for group, (counted, by_words, by_meaning) in zip(waiting, answers, strict=True):
            if len(by_meaning) >= limit and not by_meaning.issuperset(group):
                cut_short.append(group)
                continue
            for place in group:
                held = {
                    "its space": counted,
                    "the index of words": place in by_words,
                    "the vector index": place in by_meaning,
                }
                suspects += [passages[place]._replace(fault=f"is not in {where}") for where in held if not held[where]]
        waiting, limit = cut_short, 8 * limit
    return suspects


def _stretch(first: Node, last: Node) -> dict[str, object]:
    start, end = first.properties, last.properties
    words = f"+space:{start['space']} +at_term:[{lucene.quoted(start['at_term'])} TO {lucene.quoted(end['at_term'])}]"
    return {"space": start["space"], "first": start["at"], "last": end["at"], "words": words}
