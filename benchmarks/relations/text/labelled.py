"""Labelled texts.

`+ KEY | KIND | NAME | FIELD=VALUE…` is an entity. Any other line is `TEXT | MENTIONED KEYS | RELATIONS`. A text that
starts with `@KEY` is that person's turn, and `¶` breaks a line. A relation is `SUBJECT TYPE OBJECT`, with a family's
role for its type. One that ends in `?` is arguable, and counts neither way.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class Example:
    text: str
    speaker: str | None
    mentions: set[str]
    relations: set[Triple]
    arguable: set[Triple]


def triple(subject: str, kind: str, other: str) -> Triple:
    mutual = kind in ("spouse", "sibling", "cousin")
    return (min(subject, other), kind, max(subject, other)) if mutual else (subject, kind, other)


def records(name: str) -> Iterator[dict[str, Any]]:
    """As `resolve` takes them. A record's id is the entity's key, and so is a person's user id."""
    for key, kind, label, *fields in _rows(name, entities=True):
        data = {"name": label} | dict(field.split("=") for field in fields)
        record = {"sourceName": kind, "externalId": key[2:], "data": data, "kind": kind.upper()}
        if kind == "person":
            yield record | {"userId": key[2:]}
        else:
            yield record if kind == "organization" else record | {"kind": "THING", "data": data | {"type": kind}}


def examples(name: str) -> Iterator[Example]:
    for text, mentions, *rest in _rows(name, entities=False):
        speaker, _, said = text[1:].partition(" ") if text[0] == "@" else (None, "", text)
        listed = [each.split() for cell in rest for each in cell.split(",")]
        sure, arguable = ({triple(*each[:3]) for each in listed if len(each) == size} for size in (3, 4))
        yield Example(said.replace("¶", "\n"), speaker, set(mentions.split()), sure, arguable)


def _rows(name: str, entities: bool) -> list[list[str]]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    wanted = (line for line in lines if line and line[0] != "#" and line.startswith("+ ") == entities)
    return [[cell.strip() for cell in line.split("|")] for line in wanted]
