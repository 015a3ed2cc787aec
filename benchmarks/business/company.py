"""An invented company's entries and the questions about them. All of it is model-written and model-labelled."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

_CUSTOMERS = (
    *("Halden Foods", "Halden Freight", "Holden Foods", "Meridian Pharma", "Meridian Farms"),
    *("Nordvik Seafood", "Nordwick Dairy", "Castellan Grocers", "Blumen Müller"),
)
_PAYMENTS = ("was paid in full", "was paid nine days late", "is overdue", "was sent", "was paid by bank transfer")
_COMPLAINTS = (
    *("a probe that will not pair", "a missing trip report", "an alert that came twice", "a locked account"),
    *("how to add a driver", "a wrong billing address", "a gap in the temperature chart", "a cracked sensor case"),
    *("changing an alert threshold", "a copy of their contract", "an export in the wrong time zone"),
)
_SERVICES = ("gateway", "billing service", "alerting service", "PDF renderer", "dashboard", "payments worker")
_CHANGES = (
    "updated dependencies",
    "faster start-up",
    "clearer error messages",
    "new metrics",
    "a fix for a rare crash",
)


@dataclass(frozen=True)
class Entry:
    key: str
    at: datetime
    type: str
    entities: list[str]
    text: str
    supersedes: str = ""


@dataclass(frozen=True)
class Question:
    kind: str
    text: str
    answers: set[str]
    held_out: bool


def entries(now: datetime) -> list[Entry]:
    return sorted([*written(now, "entries.txt"), *_routine()], key=lambda entry: entry.at)


def questions() -> Iterator[Question]:
    seen: Counter[str] = Counter()
    for kind, text, answers in rows("questions.txt"):
        seen[kind] += 1
        yield Question(kind, text, set(answers.split()), held_out=seen[kind] % 2 == 0)


def written(now: datetime, name: str) -> Iterator[Entry]:
    for keys, day, type_, linked, text in rows(name):
        key, _, older = keys.partition(">")
        at = now - timedelta(days=int(day)) if day.isdigit() else datetime.fromisoformat(f"{day}T12:00Z")
        yield Entry(key, at, type_, linked.split(", ") if linked else [], text, older)


def _routine() -> Iterator[Entry]:
    """Invoices, tickets and releases, which share their names, words and dates with the answers."""
    chance = random.Random(0)

    def day() -> datetime:
        return datetime(2025, 1, 1, 9, tzinfo=UTC) + timedelta(days=chance.randrange(300))

    for number in range(20418, 20498):
        code, customer, amount = f"INV-{number}", chance.choice(_CUSTOMERS), chance.randrange(900, 19_000, 5)
        text = f"Invoice {code} to {customer} for ${amount:,} {chance.choice(_PAYMENTS)}."
        yield Entry(code, day(), "checkpoint", [customer], text)
    for number in range(7100, 7170):
        code, customer = f"SUP-{number}", chance.choice(_CUSTOMERS)
        yield Entry(
            code, day(), "task", [customer], f"Ticket {code}: {customer} asked about {chance.choice(_COMPLAINTS)}."
        )
    for number in range(50):
        version = f"v4.{number // 5}.{number % 5}"
        text = f"Deployed {version} of the {chance.choice(_SERVICES)}, with {chance.choice(_CHANGES)}."
        yield Entry(version, day(), "checkpoint", [], text)


def rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if not line.startswith("#")]
