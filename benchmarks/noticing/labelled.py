"""Reads the labelled sets of the data folder as businesses."""

import json
from collections import Counter
from pathlib import Path

from benchmarks.noticing.written import Business, LabelledTurn
from kith.ml.noticing import Cue, LineSubject, Speaker


def calls(folder: Path) -> list[Business]:
    return [
        Business(
            each["business"],
            [Cue(line["id"], line["text"], LineSubject[line["about"]]) for line in each["lines"]],
            [
                [LabelledTurn(Speaker[t["speaker"]], t["text"], frozenset(t.get("lines", ()))) for t in call["turns"]]
                for call in each["calls"]
            ],
        )
        for each in json.loads((folder / "calls/calls.json").read_bytes())
    ]


def bookings(folder: Path) -> Business:
    """Each turn of Schema-Guided Dialogue, after the turn before it, is a call."""
    lines = json.loads((folder / "noticing/lines.json").read_bytes())
    turns = map(json.loads, (folder / "noticing/turns.jsonl").read_text(encoding="utf-8").splitlines())
    return Business(
        "Schema-Guided Dialogue",
        [Cue(name, text, LineSubject.PERSON) for name, text in lines.items()],
        [
            [
                *([LabelledTurn(Speaker.AGENT, turn["previous"], frozenset())] if turn["previous"] else []),
                LabelledTurn(Speaker.CONTACT, turn["text"], frozenset(turn["lines"])),
            ]
            for turn in turns
        ],
    )


def figures(counts: Counter[str]) -> str:
    """From how many (turn, line) pairs were `found`, are `true`, and are `both`."""
    both, found, true = counts["both"], counts["found"] or 1, counts["true"]
    return f"F1 {2 * both / (found + true):.3f} (precision {both / found:.2f}, recall {both / true:.2f})"
