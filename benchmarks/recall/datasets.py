"""Chats with questions about them: BEAM, LoCoMo and the stories, in one shape."""

import gzip
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from benchmarks.support import data

HELD_OUT = {*(f"beam-{number}" for number in (1, 3, 5, 7, 9)), "locomo-3", "locomo-4"}
"""No weight is fitted on these, nor on the stories of `stories`."""
_LEFT_OUT = ("event_ordering", "summarization")


class Message(NamedTuple):
    role: str
    text: str
    session: int
    at: datetime


@dataclass(frozen=True)
class Question:
    text: str
    kind: str
    evidence: list[int]
    """The places of the messages that answer it. There are none if the chat does not."""
    answer: str = ""
    stale: str = ""


@dataclass(frozen=True)
class Chat:
    name: str
    messages: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.name.partition("-")[0]

    def sessions(self) -> list[list[Message]]:
        return [list(said) for _, said in groupby(self.messages, attrgetter("session"))]

    def holding(self, words: str) -> list[int]:
        return [place for place, each in enumerate(self.messages) if words and words.lower() in each.text.lower()]

    def ask(self, kind: str, question: str, answer: str = "", stale: str = "") -> None:
        self.questions.append(Question(question, kind, self.holding(answer), answer, stale))


def beam(folder: Path) -> list[Chat]:
    chats = []
    for number, sample in enumerate(json.loads(gzip.decompress((folder / "beam/beam.json.gz").read_bytes()))):
        ids = [message["id"] for session in sample["sessions"] for message in session["messages"]]
        questions = [
            Question(each["question"], each["ability"], list(map(ids.index, each["evidence"])))
            for each in sample["questions"]
            if each["ability"] not in _LEFT_OUT
        ]
        chats.append(Chat(f"beam-{number}", _messages(sample), questions))
    return chats


def locomo(folder: Path) -> list[Chat]:
    """Every turn is the user's, and starts with its speaker's name."""
    chats = []
    for number, sample in enumerate(data.locomo(folder)):
        ids = [turn.id for turn in sample.turns]
        messages = [Message("user", t.text, int(t.session.removeprefix("session_")), t.at) for t in sample.turns]
        questions = [Question(text, "locomo", sorted(map(ids.index, evidence))) for text, evidence in sample.questions]
        chats.append(Chat(f"locomo-{number}", messages, questions))
    return chats


def stories(folder: Path) -> list[Chat]:
    chats = []
    for sample in json.loads((folder / "stories/stories.json").read_bytes()):
        chats.append(chat := Chat(f"story-{sample['user']}", _messages(sample)))
        for question in sample["questions"]:
            chat.ask(**question)
    return chats


def fitting_stories() -> list[Chat]:
    """More stories, model-written and model-labelled, which are kept beside this file."""
    chats: list[Chat] = []
    for path in sorted(Path(__file__).with_name("stories").glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
            mark, _, rest = line.partition(" ")
            if mark == "#":
                chats.append(Chat(f"story-{rest}"))
            elif mark == "@":
                session, at = number, _noon(rest)
            elif mark == "?":
                chats[-1].ask(*(part.strip() for part in rest.split("|")))
            elif mark:
                chats[-1].messages.append(Message({"U:": "user", "A:": "assistant"}[mark], rest, session, at))
    return chats


def _messages(sample: dict) -> list[Message]:
    return [
        Message(message["role"], message["content"], number, _noon(session["date"]))
        for number, session in enumerate(sample["sessions"])
        for message in session["messages"]
    ]


def _noon(day: str) -> datetime:
    return datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)
