"""The medians of a large notebook's calls over HTTP, beside an entry search and a memorize in the same store.

python -m benchmarks.notebooks --data DIR [--contacts 5000]
"""

import asyncio
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from benchmarks.noticing import labelled, submitting
from benchmarks.support import data
from benchmarks.support.gateway import Client, gateway
from benchmarks.support.timing import batches, interleaved, median, per_second

NOTES_EACH, BUSINESS_NOTES, ENTRIES = 20, 30, 10_000
WARM_UP, ROUNDS = 300, 200

ADD = "mutation ($inputs: [AddNoteInput!]!) { addNotes(inputs: $inputs) { id } }"
RECALL = """query ($key: String!, $query: String!) {
  recallNotes(agent: "desk", scope: PER_CONTACT, contactKey: $key, query: $query) { score note { id content } }
}"""
SHEET = """query ($key: String!) {
  sheet(agent: "desk", contactKey: $key) { label noteCount notes { nodes { id content lineText createdAt } } }
}"""
SHEETS = '{ sheets(agent: "desk") { totalCount nodes { contactKey label noteCount lastLearnedAt } } }'
SHEETS_BY_WORD = 'query ($q: String!) { sheets(agent: "desk", q: $q) { nodes { contactKey noteCount } } }'
START = """mutation ($key: String!) {
  startConversation(input: {agent: "desk", contactKey: $key}) { id reread { content scope } }
}"""


async def load(kith: Client, keys: list[str], texts: Iterator[str]) -> None:
    notes = [{"scope": "PER_CONTACT", "contactKey": key} for key in keys for _ in range(NOTES_EACH)]
    notes += [{"scope": "AGENT_GLOBAL"}] * BUSINESS_NOTES
    inputs = [note | {"agent": "desk", "content": text} for note, text in zip(notes, texts, strict=False)]
    start = time.perf_counter()
    await per_second(lambda batch: kith(ADD, inputs=batch), batches(inputs), clients=2)
    print(f"Loaded {len(inputs):,} notes, {len(inputs) / (time.perf_counter() - start):.0f} a second", flush=True)
    await kith.load([{"content": text} for text in islice(texts, ENTRIES)])


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--contacts", type=int, default=5000)
    options = parser.parse_args()
    keys, texts = [f"+1312{2_000_000 + 7 * n}" for n in range(options.contacts)], iter(data.sentences(options.data))
    chance = random.Random(0)
    async with gateway() as served:
        kith = await served.organization("notebooks")
        if (await kith(SHEETS))["totalCount"] < len(keys):
            await load(kith, keys, texts)
        unused = reversed(data.sentences(options.data))
        reads = {
            "search": lambda: kith.search(next(unused)),
            "recallNotes": lambda: kith(RECALL, key=chance.choice(keys), query=next(unused)),
            "sheet": lambda: kith(SHEET, key=chance.choice(keys)),
            "sheets, first page": lambda: kith(SHEETS),
            "sheets by a word": lambda: kith(SHEETS_BY_WORD, q=max(next(unused).split(), key=len)),
        }
        writes = {
            "memorize": lambda: kith.memorize(next(unused)),
            "startConversation": lambda: kith(START, key=chance.choice(keys)),
        }
        for calls in (writes, reads):
            await interleaved(calls, WARM_UP)
            medians = await interleaved(calls, ROUNDS)
            yardstick = next(iter(medians))
            for name, taken in medians.items():
                print(f"{name:20} {taken:6.1f} ms  {taken / medians[yardstick]:.2f}x {yardstick}", flush=True)

        alone = await median(kith.search, islice(unused, ROUNDS))
        bookings = labelled.bookings(options.data)
        listener = await served.organization(f"listener-{time.time_ns()}")
        submitted = len(await submitting.submit(listener, replace(bookings, calls=bookings.calls[:150])))
        while await submitting.waiting(listener) == submitted:
            await asyncio.sleep(0.5)
        beside = await median(kith.search, islice(unused, ROUNDS))
        if not await submitting.waiting(listener):
            raise SystemExit("Noticing finished before the searches did, so they were not timed beside it.")
        print(f"search {alone:.1f} ms alone, {beside:.1f} ms while noticing runs: {beside / alone:.2f}x")


if __name__ == "__main__":
    asyncio.run(main())
