"""Reads the public data sets, from the folder given as `--data`."""

import argparse
import gzip
import json
import random
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path


@dataclass(frozen=True)
class Turn:
    id: str
    speaker: str
    text: str
    session: str
    at: datetime


@dataclass(frozen=True)
class Conversation:
    turns: list[Turn]
    questions: list[tuple[str, set[str]]]
    """Each question, with the ids of the turns that answer it."""


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder of data sets; see docs/performance.md")
    return parser


def sentences(data: Path, seed: int = 0) -> list[str]:
    """Distinct utterances, shuffled."""
    with gzip.open(data / "sentences/sentences.txt.gz", "rt", encoding="utf-8") as lines:
        found = [line.strip() for line in lines if line.strip()]
    random.Random(seed).shuffle(found)
    return found


def locomo(data: Path) -> list[Conversation]:
    return [_conversation(sample) for sample in json.loads((data / "locomo/locomo.json").read_bytes())]


def _conversation(sample: dict) -> Conversation:
    sessions, turns = sample["conversation"], []
    for session in (f"session_{number}" for number in count(1)):
        if session not in sessions:
            break
        at = datetime.strptime(sessions[f"{session}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in sessions[session]:
            photo = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            turns.append(
                Turn(turn["dia_id"], turn["speaker"], f"{turn['speaker']}: {turn['text']}{photo}", session, at)
            )
    known = {turn.id for turn in turns}
    asked = [(each["question"], set(each["evidence"])) for each in sample["qa"] if each["category"] <= 4]
    return Conversation(turns, [(question, evidence) for question, evidence in asked if evidence and evidence <= known])
