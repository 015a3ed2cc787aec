"""Labelled pairs of statements, from chats and from facts.txt."""

import random
import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from benchmarks.recall.datasets import Chat

_NAMES = ("Kemal", "Ana", "User", "Priya Nair", "The customer", "Tom")
_OTHERS = ("friend", "sister", "brother", "mother", "colleague", "neighbour", "son", "wife")
_ASIDES = (
    *("Can you help me plan my week?", "Any advice?", "Thanks for the help.", "What should I cook tonight?"),
    *("Write me a short note about it.", "It has been a busy month."),
)
_RAMBLES = (
    "I'm kinda worried about my plans, and {}, but I'm not sure if that's enough, can you help me figure it out?",
    "I'm trying to get organised this month and {}, so how can I make the most of it?",
    "What's the best way to stay on track, considering {}, and I've never done this before?",
    "{}, which is a big deal for me, and I want to make sure I'm doing it right, what do you think?",
    "I'm trying to decide what to do next, since {}, can you recommend something for the next 2 weeks?",
)
_UNASKED = {
    "beam-0": [(86, 108)],
    "beam-2": [(216, 232)],
    "beam-6": [(168, 204), (204, 304), (234, 254), (26, 60), (126, 136)],
    "beam-8": [(76, 214)],
}
"""Model-labelled changes that none of BEAM's questions asks about."""
_OVERLAPPING = {"role": "employer", "team": "employer", "partner": "marital", "seats": "plan", "tier": "plan"} | {
    "launch": "deadline", "appointment": "deadline", "favourite": "favourite colour", "order": "drink", "tracker": "crm"
}  # fmt: skip
_VALUES = (r"(?<=[a-z:] )(?!I\b)[A-Z][A-Za-z]+(?: [A-Z][a-z]+)*", r"\d+")


class Example(NamedTuple):
    old: str
    new: str
    replaces: bool
    weight: float = 1


def changes(chat: Chat) -> set[tuple[int, int]]:
    """The places of each message that a chat's questions say is replaced, and of the one that replaces it."""
    found = {(old, new) for each in chat.questions for old in chat.holding(each.stale) for new in each.evidence}
    found |= {(q.evidence[0], q.evidence[-1]) for q in chat.questions if q.kind == "knowledge_update" and q.evidence}
    found.update(_UNASKED.get(chat.name, ()))
    return {
        (old, new) for old, new in found if old < new and chat.messages[old].role == chat.messages[new].role == "user"
    }


def held_out() -> list[Example]:
    lines = Path(__file__).with_name("held_out.txt").read_text(encoding="utf-8").splitlines()[1:]
    return [Example(*line[2:].split(" >> "), line[0] == "+") for line in lines]


def facts() -> Iterator[Example]:
    """The pairs within each block, and some across blocks. Some come again as they might be typed in a chat."""
    rng, text = random.Random(0), Path(__file__).with_name("facts.txt").read_text(encoding="utf-8")
    blocks = [block.strip().splitlines() for block in text.split("\n# ")[1:]]
    examples = [each for _, *lines in blocks for each in _within(lines, rng)]
    every = [(_OVERLAPPING.get(topic, topic), line) for topic, *lines in blocks for line in lines]
    changing = [(topic, line) for topic, line in every if line[0] == "+"]
    for _ in range(8000):
        (topic, old), (other, new) = rng.choice(changing), rng.choice(changing if rng.random() < 0.7 else every)
        if topic != other and (old[2] == "@") == (new[2] == "@"):
            examples.append(Example(old[2:], new[2:], False))
    for old, new, replaces, weight in examples:
        name = rng.choice(_NAMES)
        pair = [re.sub(r"(?<!\w)@", name, each) for each in (old, new)]
        yield Example(*pair, replaces, weight)
        if replaces or rng.random() < 0.15:
            yield Example(*(_in_a_chat(each, rng) for each in pair), replaces, 2 if replaces else 1)
        if re.search(r"\d.*\n.*\d", "\n".join(pair)) and (not replaces or rng.random() < 0.5):
            yield Example(*(rng.choice(_RAMBLES).format(each.rstrip(".?!")) for each in pair), replaces)


def _within(lines: list[str], rng: random.Random) -> Iterator[Example]:
    for (first, old), (second, new) in permutations(enumerate(lines), 2):
        marks = old[0] + new[0]
        if marks == "++" and (first < second or first < 2):
            yield Example(old[2:], new[2:], True, 6 if first == 0 else 1.5)
        elif marks != "++" and ("=" not in marks or 0 in (first, second)):
            yield Example(old[2:], new[2:], False, 0.5 if marks == "-+" else 1)
    states = [line[2:] for line in lines if line[0] == "+"]
    alike = states or [line[2:] for line in lines]
    for said in alike:
        yield Example(said, said, False)
        for pattern in _VALUES:
            others = [value for each in alike for value in re.findall(pattern, each)[-1:] if value not in said]
            if len(own := re.findall(pattern, said)) == 1 and others and not re.search("broke|new", said):
                yield Example(said, said.replace(own[0], rng.choice(others)), bool(states), 3 if states else 2)
    for said in states[1:]:
        if (theirs := re.sub(r"^(@)|^My\b", lambda m: f"{m[0]}'s X" if m[1] else "My X's", said)) != said:
            theirs = theirs.replace(" X", f" {rng.choice(_OTHERS)}", 1)
            yield from (Example(states[0], theirs, False), Example(theirs, states[0], False))


def _in_a_chat(said: str, rng: random.Random) -> str:
    sentence, aside = said if said[-1] in ".?!" else f"{said}.", rng.choice(_ASIDES)
    return rng.choices([said.lower().rstrip("."), f"{sentence} {aside}", f"{aside} {sentence}"], [3, 5, 2])[0]
