"""What an organization's memories are, a step at a time, written straight through the store layer.

Of 1,000 memories, 800 are entries, 190 are notes and 10 are pages. With them come 20 people of two records each, a
namesake for the review queue, and 5 conversations. Each step has its own day, project, tag and people, so what a filter
on one of them matches stays the same while the organization grows. In the first 100 steps, 100 entries each are about
the large entity.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from harness.synthetic.households import World
from kith.core.changes import Action
from kith.core.ids import new_id
from kith.core.organization import Organization
from kith.core.text.words import terms
from kith.core.vectors import Vector
from kith.db.writer import Transaction
from kith.entities import resolution
from kith.entities.service.resolver import resolve_records
from kith.entries import indexing
from kith.entries.drafts import default_title
from kith.entries.links import Through
from kith.entries.models import Entry, EntryStatus, EntryType
from kith.entries.repository import storage
from kith.entries.repository.storage import Linked
from kith.ml.noticing import LineSubject, Speaker
from kith.notebooks.models.agents import Line
from kith.notebooks.models.conversations import Conversation, NoticingState
from kith.notebooks.models.notes import NoteScope, new_note
from kith.notebooks.models.readers import EVERYONE, Reader
from kith.notebooks.models.turns import StoredTurn
from kith.notebooks.repository import agents, conversations, notes, turns
from kith.pages import models as page_rules
from kith.pages import repository as pages
from kith.pages.models import Page
from kith.search.models import Passage
from kith.search.repository import passages

STEP = 1000
MEMORIES_A_PERSON = 50
LARGE_ENTITY_UNTIL = 100_000
LARGE_USER, NOTEBOOK, FOLDER = "large", "desk", "default"
AUTHORS = ("desk", "workshop", "sales", "billing", "dispatch", "research", "returns", "purchasing")
RARE_AUTHOR, RARE_TYPE = "auditor", EntryType.REGRESSION
"""Only the first step has either."""

_TYPES = [each for each in EntryType if each is not RARE_TYPE]
_STATUSES = [EntryStatus.ACTIVE] * 45 + [EntryStatus.RESOLVED] * 3 + [EntryStatus.SUPERSEDED, EntryStatus.ARCHIVED]
_LINES = ("Where they live", "What they like to eat", "When they want to travel", "What they can spend")


def phone(person: int) -> str:
    return f"+1312{2_000_000 + 7 * person}"


@dataclass(frozen=True)
class Texts:
    """Draws a sentence followed by one of its neighbours, with the mean of their vectors."""

    sentences: list[str]
    vectors: np.ndarray
    neighbours: np.ndarray

    def draw(self, chance: random.Random) -> tuple[str, Vector]:
        first = chance.randrange(len(self.sentences))
        second = chance.choice(self.neighbours[first])
        one, other = self.sentences[first], self.sentences[second]
        vector = len(one) * self.vectors[first] + len(other) * self.vectors[second]
        return f"{one} {other}", vector / np.linalg.norm(vector)


class Step:
    """The memories of one organization from number `start` on. Making them needs no lock, and `write` stores them."""

    def __init__(self, organization: Organization, start: int, count: int, texts: Texts, moment: datetime) -> None:
        self._organization, self._start, self._texts = organization, start, texts
        self._world = World(start)
        self._chance = random.Random(f"{organization.name} {start}")
        self._at = moment - timedelta(days=365 - start // STEP % 365)
        first = -(-start // MEMORIES_A_PERSON)
        self._people = range(first, first + max(1, count // MEMORIES_A_PERSON))
        self._records = self._made_records()
        self._pages = [self._page(start + n) for n in range(max(1, count // 100))]
        self._entries = [self._entry(start + n) for n in range(count * 8 // 10)]
        self._notes = [self._text() for _ in range(count - len(self._entries) - len(self._pages))]

    async def write(self, transaction: Transaction) -> None:
        placed = await resolve_records(transaction, self._records)
        await self._write_entries(transaction, placed[0].entity_id, [each.entity_id for each in placed[1:]])
        await self._write_notebook(transaction)
        await pages.save(transaction, [(None, page) for page, _ in self._pages])
        await passages.add(
            transaction, [(page_rules.passage_metadata(transaction.org, page), made) for page, made in self._pages]
        )

    def _text(self) -> tuple[str, list[Passage]]:
        text, vector = self._texts.draw(self._chance)
        return text, _passages([text], vector)

    def _made_records(self) -> list[resolution.Incoming]:
        """The large entity's comes first."""
        organization, world = self._organization, self._world
        made = [resolution.user(organization, LARGE_USER, "loader")]
        for person in self._people:
            given, family = world.given_names(1)[0], world.word(3)
            known = {
                "name": f"{given} {family}",
                "email": f"{family}{person}@mail.test".lower(),
                "phone": phone(person),
            }
            home = world.home()
            record = resolution.incoming(organization, "crm", str(person), known | home, "loader")
            made.append(replace(record, user=resolution.user(organization, f"user-{person}", "loader")))
            made.append(resolution.incoming(organization, "billing", str(person), known, "loader"))
        namesake = {"name": known["name"], "city": home["city"]}
        return [*made, resolution.incoming(organization, "events", str(self._start), namesake, "loader")]

    def _entry(self, number: int) -> tuple[Entry, list[Passage]]:
        chance, step = self._chance, number // STEP
        text, vector = self._texts.draw(chance)
        rare = step == 0 and number % 20 == 1
        author, kind = (RARE_AUTHOR, RARE_TYPE) if rare else (chance.choice(AUTHORS), chance.choice(_TYPES))
        at = self._at + timedelta(seconds=number % STEP * 60)
        in_session = number // 10 % 2 == 0
        entry = Entry(
            id=new_id("mem"),
            type=kind,
            status=chance.choice(_STATUSES),
            title=default_title(text),
            author=author,
            occurred_at=at,
            created_at=at,
            updated_at=at,
            updated_by=author,
            content=text,
            tags=[f"batch-{step}"] if number % 20 == 0 else ["routine"] if number % 4 == 0 else [],
            source_names=[f"feed-{step}"] if number % 20 == 2 else [],
            source_id=f"source-{number}" if number % 5 == 0 else None,
            source_type=f"channel-{step}" if number % 10 == 0 else None,
            session_id=f"session-{number // 10}" if in_session else None,
            position=number % 10 if in_session else None,
            task_id=f"task-{number // 100}" if number % 4 == 1 else None,
            project=f"project-{step}" if number % 2 == 1 else None,
            lapses_at=at + timedelta(hours=1) if kind is EntryType.INTENT else None,
        )
        return entry, _passages(indexing.Wording.of(entry).texts(), vector)

    def _page(self, number: int) -> tuple[Page, list[Passage]]:
        text, vector = self._texts.draw(self._chance)
        key = f"page-{number}"
        page = Page(new_id("pag"), FOLDER, key, text, len(text.encode()), 0, self._at, self._at, NOTEBOOK)
        return page, _passages(page_rules.texts(key, text), vector)

    async def _write_entries(self, transaction: Transaction, large: str, people: Sequence[str]) -> None:
        linked, indexed = [], []
        for place, (entry, made) in enumerate(self._entries):
            about = [people[place // 8 % len(people)]] if place % 8 in (1, 2, 3) else []
            if place % 8 == 0 and self._start < LARGE_ENTITY_UNTIL:
                about = [large]
            linked.append(Linked(entry, {each: [Through.ID.handle(each)] for each in about}))
            indexed.append((indexing.passage_metadata(transaction.org, entry, about), made))
        await storage.create(transaction, linked)
        await passages.add(transaction, indexed)

    async def _write_notebook(self, transaction: Transaction) -> None:
        org, at = transaction.org, self._at
        if self._start:
            lines = (await agents.lines(transaction, org, [NOTEBOOK]))[NOTEBOOK]
        else:
            lines = [Line(new_id("line"), NOTEBOOK, text, LineSubject.PERSON, at) for text in _LINES]
            await agents.save_lines(transaction, Action.CREATED, lines)
        held = {person: await self._converse(transaction, person) for person in self._people[::4]}
        written = []
        for place, (text, made) in enumerate(self._notes):
            person, line = self._people[place % len(self._people)], self._chance.choice(lines[: len(_LINES)])
            scope = NoteScope.AGENT_GLOBAL if place % 19 == 18 else NoteScope.PER_CONTACT
            note = new_note(org, NOTEBOOK, scope, phone(person), EVERYONE, text, at + timedelta(minutes=place))
            if scope is NoteScope.PER_CONTACT:
                note = replace(note, line_id=line.id, line_text=line.text, conversation_id=held.get(person))
            written.append((note, made))
        await notes.create(transaction, written)

    async def _converse(self, transaction: Transaction, person: int) -> str:
        at = self._at
        held = Conversation(new_id("con"), NOTEBOOK, f"call-{person}", EVERYONE, True, NoticingState.DONE, at)
        said = [StoredTurn(held.id, n, Speaker.CONTACT, self._texts.draw(self._chance)[0], 0, at) for n in range(6)]
        held = replace(held, contact_key=phone(person), ended_at=at, turn_count=len(said))
        await conversations.create(transaction, Reader(transaction.org), held, 20)
        await turns.add(transaction, said, {})
        return held.id


def _passages(texts: Sequence[str], vector: Vector) -> list[Passage]:
    return [Passage(text, " ".join(terms(text)), {0: vector}) for text in texts]
