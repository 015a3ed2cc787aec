"""Evidence recall@10 and search latency on LoCoMo, through the HTTP API.

    python -m benchmarks.locomo --data DIR [--rerank]

Each conversation is an organization, and all are loaded into one store before the first question is asked.
"""

import asyncio
import statistics
from collections.abc import Iterable, Sequence

from benchmarks.support import data
from benchmarks.support.gateway import Client, gateway
from benchmarks.support.timing import latencies

RESOLVE = "mutation ($input: ResolveInput!) { resolve(input: $input) { entity { id } } }"


async def named_entities(kith: Client, names: Iterable[str]) -> dict[str, str]:
    """An entity's id for each name."""
    ids = {}
    for name in sorted(set(names)):
        record = {"sourceName": "names", "externalId": name, "data": {"name": name}}
        ids[name] = (await kith(RESOLVE, input=record))["entity"]["id"]
    return ids


async def load(kith: Client, conversation: data.Conversation) -> dict[str, str]:
    """One entry for each turn. Returns the turn that each entry holds."""
    speakers = await named_entities(kith, (turn.speaker for turn in conversation.turns))
    inputs = [
        {"content": t.text, "sessionId": t.session, "occurredAt": t.at.isoformat(), "entityIds": [speakers[t.speaker]]}
        for t in conversation.turns
    ]
    return dict(zip(await kith.load(inputs), (turn.id for turn in conversation.turns), strict=True))


async def ask(
    kith: Client, turns: dict[str, str], conversation: data.Conversation, rerank: bool
) -> tuple[list[float], list[float]]:
    """Each question's recall, and the milliseconds that it took."""
    recalls = []

    async def one(asked: tuple[str, set[str]]) -> None:
        question, evidence = asked
        found = {turns[hit["entry"]["id"]] for hit in await kith.search(question, rerank)}
        recalls.append(len(found & evidence) / len(evidence))

    return recalls, await latencies(one, conversation.questions)


async def report(loaded: Sequence[tuple[Client, dict[str, str], data.Conversation]], rerank: bool) -> None:
    print("With rerank" if rerank else "Without rerank")
    recalls, taken = [], []
    for number, arguments in enumerate(loaded, 1):
        own, own_taken = await ask(*arguments, rerank)
        print(f"  Conversation {number}: recall@10 {100 * statistics.mean(own):.1f} over {len(own)} questions")
        recalls += own
        taken += own_taken
    print(f"  All: recall@10 {100 * statistics.mean(recalls):.1f} over {len(recalls)} questions")
    print(f"  Search: median {statistics.median(taken):.1f} ms, p95 {statistics.quantiles(taken, n=20)[-1]:.1f} ms")


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--rerank", action="store_true", help="ask again with the cross-encoder")
    options = parser.parse_args()
    async with gateway() as served:
        loaded = []
        for number, conversation in enumerate(data.locomo(options.data)):
            kith = await served.organization(f"locomo-{number}")
            loaded.append((kith, await load(kith, conversation), conversation))
        await report(loaded, rerank=False)
        if options.rerank:
            await report(loaded, rerank=True)


if __name__ == "__main__":
    asyncio.run(main())
