"""Reads the model-written, model-labelled calls and answers in data/, whose README gives the formats."""

from dataclasses import dataclass
from pathlib import Path

from kith.ml.noticing import Cue, LineSubject, Speaker

DATA = Path(__file__).with_name("data")
OTHER = "Other"


@dataclass(frozen=True)
class LabelledTurn:
    speaker: Speaker
    text: str
    lines: frozenset[str]


@dataclass(frozen=True)
class Business:
    name: str
    lines: list[Cue]
    calls: list[list[LabelledTurn]]


@dataclass(frozen=True)
class Question:
    text: str
    answers: list[str]
    notes: dict[str, str]
    """Each note's right answer."""


def businesses() -> list[Business]:
    found = []
    for section in _sections("calls-*.txt"):
        head, *calls = section.split("\n\n")
        name, *rows = head.splitlines()
        subjects = {"P": LineSubject.PERSON, "B": LineSubject.BUSINESS}
        lines = [Cue(number, text, subjects[about]) for number, about, text in (row.split(" ", 2) for row in rows)]
        found.append(Business(name, lines, [[t for row in call.splitlines() for t in _turns(row)] for call in calls]))
    return found


def questions(name: str) -> list[Question]:
    found = []
    for section in _sections(name):
        text, *rows = section.splitlines()
        notes = {note: answer for answer, note in (row.split(" | ") for row in rows)}
        found.append(Question(text, [answer for answer in dict.fromkeys(notes.values()) if answer != OTHER], notes))
    return found


def _sections(pattern: str) -> list[str]:
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(DATA.glob(pattern)))
    return [section.strip() for section in f"\n{text}".split("\n# ")[1:]]


def _turns(row: str) -> list[LabelledTurn]:
    agent, caller, labels = (cell.strip() for cell in row.split("|"))
    agents = frozenset(label[1:] for label in labels.split() if label.startswith("a"))
    callers = frozenset(label for label in labels.split() if label.isdigit())
    turns = [LabelledTurn(Speaker.AGENT, agent, agents), LabelledTurn(Speaker.CONTACT, caller, callers)]
    return [turn for turn in turns if turn.text]
