"""Noticing F1 with the local models, through the HTTP API, and the share of answers that they sort rightly.

    python -m benchmarks.noticing --data DIR [--turns N]

Each business's agent is given its lines and nothing else. A (turn, line) pair is predicted when that line produced a
note from that turn. The sorting is asked of the noticer itself, since a note cannot be added to a line by hand.
"""

import asyncio
import re
from collections import Counter
from dataclasses import replace

import psutil
from rapidfuzz import fuzz

from benchmarks.noticing import labelled, written
from benchmarks.noticing.submitting import submit, waiting
from benchmarks.support import data
from benchmarks.support.gateway import Client, gateway
from kith.ml.noticer import LocalNoticer

NOTED = "query ($id: ID!) { conversation(id: $id) { noticing reason noted { content lineTexts } } }"


async def score(kith: Client, business: written.Business) -> Counter[str]:
    ids, counts = await submit(kith, business), Counter[str]()
    while await waiting(kith):
        await asyncio.sleep(2)
    for call, conversation_id in zip(business.calls, ids, strict=True):
        conversation = await kith(NOTED, id=conversation_id)
        if conversation["noticing"] != "DONE":
            raise SystemExit(conversation["reason"])
        true = {(turn, line.text) for turn in call for line in business.lines if line.line_id in turn.lines}
        found = {(source(note["content"], call), line) for note in conversation["noted"] for line in note["lineTexts"]}
        counts.update(found=len(found), true=len(true), both=len(found & true))
    return counts


def source(note: str, call: list[written.LabelledTurn]) -> written.LabelledTurn:
    """The turn that holds a note's words, apart from any that were replaced."""
    words = re.sub(r'^Asked ".*?": ', "", note)
    return max(reversed(call), key=lambda turn: fuzz.partial_ratio(words, turn.text.ljust(len(words))))


async def sort() -> None:
    noticer, right = LocalNoticer(), []
    for question in written.questions("answers-scored.txt"):
        given = await noticer.sort(question.text, question.answers, list(question.notes))
        right += [
            (answer or written.OTHER) == true for answer, true in zip(given, question.notes.values(), strict=True)
        ]
    await noticer.close()
    print(f"Of {len(right) // 2} each, sorted rightly: {sum(right[::2])} tuned on, {sum(right[1::2])} kept aside")


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--turns", type=int, default=600, help="only the last so many of Schema-Guided Dialogue")
    options = parser.parse_args()
    await sort()
    businesses, bookings = labelled.calls(options.data), labelled.bookings(options.data)
    async with gateway() as served:
        counts = Counter[str]()
        for number, business in enumerate(businesses):
            counts += (own := await score(await served.organization(f"business-{number}"), business))
            print(f"{business.name}: {labelled.figures(own)}", flush=True)
        children = psutil.Process(served.served.process.pid).children(recursive=True)
        [child] = (each for each in children if "kith.ml.noticer.child" in each.cmdline())
        seconds = sum(child.cpu_times()[:2]) / sum(len(business.calls) for business in businesses)
        print(f"Calls: {labelled.figures(counts)}")
        print(f"{seconds:.1f} s of CPU a call, the model's start included, in {child.memory_info().rss / 1e9:.1f} GB")
        bookings = replace(bookings, calls=bookings.calls[-options.turns :])
        print(f"{bookings.name}: {labelled.figures(await score(await served.organization('bookings'), bookings))}")


if __name__ == "__main__":
    asyncio.run(main())
