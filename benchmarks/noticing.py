"""Noticing F1 with the local models, through the HTTP API.

    python -m benchmarks.noticing --data DIR [--turns N]

The agent is given the data set's lines and nothing else. Each labelled turn, after the turn before it, is a
conversation with a caller of its own. A (turn, line) pair is predicted when that line produced a note from it.
"""

import asyncio
import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.support import data
from benchmarks.support.gateway import Client, gateway

ADD_LINE = 'mutation ($text: String!) { addLine(agent: "listener", text: $text, about: PERSON) { id } }'
ADD = """mutation ($key: String!, $turns: [TurnInput!]!) {
  addConversation(input: {agent: "listener", contactKey: $key}, turns: $turns) { id }
}"""
NOTED = "query ($id: ID!) { conversation(id: $id) { noticing reason noted { lineText } } }"
WAITING = "{ conversations(filter: {noticing: PENDING}, first: 0) { totalCount } }"


def labelled(folder: Path) -> tuple[dict[str, str], list[dict[str, Any]]]:
    turns = (folder / "noticing/turns.jsonl").read_text(encoding="utf-8").splitlines()
    return json.loads((folder / "noticing/lines.json").read_bytes()), [json.loads(turn) for turn in turns]


async def submit(kith: Client, lines: dict[str, str], turns: list[dict[str, Any]]) -> list[str]:
    """Leave a conversation for each turn to be noticed, and return their ids."""
    for text in lines.values():
        await kith(ADD_LINE, text=text)
    ids = []
    for number, turn in enumerate(turns):
        said = [{"speaker": "AGENT", "text": turn["previous"] or ""}, {"speaker": "CONTACT", "text": turn["text"]}]
        ids.append((await kith(ADD, key=f"user:{number}", turns=said))["id"])
    return ids


async def waiting(kith: Client) -> int:
    return (await kith(WAITING))["totalCount"]


def f1(counts: Counter[str]) -> float:
    return 2 * counts["both"] / (counts["found"] + counts["true"] or 1)


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--turns", type=int, help="only so many")
    options = parser.parse_args()
    lines, turns = labelled(options.data)
    turns = turns[: options.turns]
    counts: dict[str, Counter[str]] = {name: Counter() for name in lines}
    async with gateway() as served:
        kith, start = await served.organization("noticing"), time.perf_counter()
        ids = await submit(kith, lines, turns)
        while await waiting(kith):
            await asyncio.sleep(2)
        seconds = time.perf_counter() - start
        for turn, conversation_id in zip(turns, ids, strict=True):
            conversation = await kith(NOTED, id=conversation_id)
            if conversation["noticing"] != "DONE":
                raise SystemExit(conversation["reason"])
            produced = {note["lineText"] for note in conversation["noted"]}
            for name, text in lines.items():
                found, true = text in produced, name in turn["lines"]
                counts[name].update(found=found, true=true, both=found and true)
    for name, own in counts.items():
        print(f"{lines[name]:45} F1 {f1(own):.2f}")
    total = sum(counts.values(), Counter())
    precision, recall = total["both"] / total["found"], total["both"] / total["true"]
    print(f"Micro F1 {f1(total):.3f} (precision {precision:.2f}, recall {recall:.2f}) over {len(turns)} turns")
    print(f"{seconds / len(turns) * 1000:.0f} ms a conversation, the model's start included")


if __name__ == "__main__":
    asyncio.run(main())
