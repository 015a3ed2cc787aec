"""Recall on questions that need one or two relations, through `searchMemory` with no subject.

    python -m benchmarks.business.related [--misses]

The company's entries are joined by its CRM, stated relations and plain statements. The labels are a model's.
"""

import argparse
import asyncio
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from benchmarks.business import company
from benchmarks.business.__main__ import Answered, memorize, report
from benchmarks.business.company import Question, rows
from benchmarks.business.related import world
from benchmarks.locomo import named_entities
from benchmarks.support.gateway import Client, gateway

_RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { entity { id } } }"
_RELATE = "mutation ($inputs: [RelateInput!]!) { relateMany(inputs: $inputs) { id } }"
_RELATIONS = "query ($id: ID!) { entity(id: $id) { relations(first: 0) { totalCount } } }"
_SEARCH = "query ($query: String!) { searchMemory(query: $query, limit: 10) { memoryId } }"
_QUIET_SECONDS = 10


async def load(kith: Client) -> dict[str, str]:
    """Returns each entry's key, by its id."""
    entries, stated = world.entries(datetime.now(UTC)), rows("related/relations.txt")
    names = {name for entry in entries for name in entry.entities} | {name for row in stated for name in row[::2]}
    things = [(name, dict(zip(("type", "name"), name.split(":"), strict=True))) for name in names if ":" in name]
    records = [(source, next(iter(data.values())), data) for source, data in world.records()]
    records += [("things", name, data) for name, data in sorted(things)]
    inputs = [{"sourceName": source, "externalId": name, "data": data} for source, name, data in records]
    filed = await kith(_RESOLVE, inputs=inputs)
    ids = {name: each["entity"]["id"] for (_, name, _), each in zip(records, filed, strict=True)}
    ids |= await named_entities(kith, names - ids.keys())
    relations = [
        {"subject": {"entityId": ids[one]}, "type": type_, "object": {"entityId": ids[other]}, "role": role or None}
        for one, type_, other, role in stated
    ]
    await kith(_RELATE, inputs=relations)
    keys = await memorize(kith, entries, ids)
    # Texts are read for relations in the background.
    before = None
    while before != (before := [await kith(_RELATIONS, id=each) for each in ids.values()]):
        await asyncio.sleep(_QUIET_SECONDS)
    return keys


async def ask(kith: Client, keys: Mapping[str, str], questions: Iterable[Question]) -> list[Answered]:
    """A relation among the hits takes a place, and answers nothing."""
    found = [(each, await kith(_SEARCH, query=each.text)) for each in questions]
    return [(each, [keys.get(hit["memoryId"], "relation") for hit in hits]) for each, hits in found]


async def main(misses: bool) -> None:
    async with gateway() as served:
        kith = await served.organization("related")
        keys = await load(kith)
        answered, others = [await ask(kith, keys, each.questions()) for each in (world, company)]
    print(f"{len(keys)} entries. The questions that need relations")
    report(answered)
    print("Those of benchmarks.business, which need none, in the same store")
    report(others)
    for question, hits in answered if misses else ():
        if not question.held_out and (missing := question.answers.difference(hits)):
            print(f"{question.text} lacks {sorted(missing)} in {hits}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--misses", action="store_true", help="list those missed, but for the half kept aside")
    asyncio.run(main(parser.parse_args().misses))
