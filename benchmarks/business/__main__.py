"""Recall and mean reciprocal rank on an invented company's decisions, codes and names, through the HTTP API.

    python -m benchmarks.business [--rerank]

It keeps ranking that is fitted to conversations honest about records. The labels are a model's.
"""

import argparse
import asyncio
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from statistics import mean

from benchmarks.business import company
from benchmarks.business.company import Entry, Question
from benchmarks.locomo import named_entities
from benchmarks.support.gateway import Client, gateway

_SUPERSEDE = "mutation ($id: ID!, $by: ID) { setEntryStatus(id: $id, status: SUPERSEDED, supersededBy: $by) { id } }"

Answered = tuple[Question, Sequence[str]]
"""A question, and the keys of its hits."""


async def load(kith: Client) -> dict[str, str]:
    entries = company.entries(datetime.now(UTC))
    entities = await named_entities(kith, (name for entry in entries for name in entry.entities))
    return await memorize(kith, entries, entities)


async def memorize(kith: Client, entries: Sequence[Entry], entities: Mapping[str, str]) -> dict[str, str]:
    """Returns each entry's key, by its id."""
    inputs = [
        {
            "content": entry.text,
            "type": entry.type.upper(),
            "occurredAt": entry.at.isoformat(),
            "entityIds": [entities[name] for name in entry.entities],
        }
        for entry in entries
    ]
    ids = dict(zip((entry.key for entry in entries), await kith.load(inputs), strict=True))
    for entry in entries:
        if entry.supersedes:
            await kith(_SUPERSEDE, id=ids[entry.supersedes], by=ids[entry.key])
    return {id_: key for key, id_ in ids.items()}


def scores(answered: Sequence[Answered]) -> str:
    recalls = [
        mean(len(question.answers.intersection(hits[:best])) / len(question.answers) for question, hits in answered)
        for best in (3, 10)
    ]
    reciprocal = mean(
        next((1 / place for place, key in enumerate(hits, 1) if key in question.answers), 0)
        for question, hits in answered
    )
    return f"recall@3 {100 * recalls[0]:.1f}, recall@10 {100 * recalls[1]:.1f}, MRR@10 {reciprocal:.3f}"


def report(answered: Sequence[Answered]) -> None:
    groups: dict[str, list[Answered]] = {}
    for each in answered:
        groups.setdefault(each[0].kind, []).append(each)
    groups["Used in choosing"] = [each for each in answered if not each[0].held_out]
    groups["Held out"] = [each for each in answered if each[0].held_out]
    for name, group in (groups | {"All": list(answered)}).items():
        print(f"  {name}: {scores(group)} over {len(group)} questions")


async def main(rerank: bool) -> None:
    async with gateway() as served:
        kith = await served.organization("business")
        keys = await load(kith)
        for reranked in (False, True) if rerank else (False,):
            print(f"{len(keys)} entries, {'with' if reranked else 'without'} rerank")
            found = [(question, await kith.search(question.text, reranked)) for question in company.questions()]
            report([(question, [keys[hit["entry"]["id"]] for hit in hits]) for question, hits in found])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rerank", action="store_true", help="ask again with the cross-encoder")
    asyncio.run(main(parser.parse_args().rerank))
