"""Agents, and their lines."""

from asyncio import gather
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.connections import Connection, Listing, counted
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.graphql.relations import computed, related
from kith.api.graphql.tallies import Tally
from kith.core.pagination import Slice
from kith.ml.noticing import LineSubject
from kith.notebooks import counting
from kith.notebooks.models import agents
from kith.notebooks.models.notes import Note as StoredNote

if TYPE_CHECKING:
    from kith.api.graphql.notebooks.types import Note

_Note = Annotated["Note", strawberry.lazy("kith.api.graphql.notebooks.types")]

strawberry.enum(LineSubject, description="Whom a line's notes are about: the PERSON who calls, or the BUSINESS.")


@strawberry.type(description="One answer to a counted line's question.")
class Answer:
    name: str = field("As the user named it, or the words of a typical note. `Other` holds those that fit none.")
    count: int = field("How many people give it, in the notes that the caller may read.")
    by_day: list[Tally] = field("The same by UTC day, as YYYY-MM-DD, earliest first.")

    @resolver("The notes that give it, newest first.", Connection[_Note])
    @staticmethod
    async def notes(
        answer: Parent[counting.Answer], info: Info, first: First = 20, after: After = None
    ) -> Listing[StoredNote]:
        context, window = info.context, info.context.window(first, after)
        later = [source for source in answer.sources if window.after is None or source < window.after]
        page = window.slice(later, lambda source: source)
        found = await gather(*(context.load(context.services.notebooks.reading.by_ids, each.id) for each in page.nodes))
        notes = Slice(list(filter(None, found)), page.has_next_page, lambda note: note.cursor().encode())
        return Listing(notes, counted(len(answer.sources)))


@strawberry.type(description="A user's own words for what an agent should pick up. It only listens, and asks nothing.")
class Line:
    id: ID = field("Its id.")
    text: str = field("Its words.")
    about: LineSubject = field("Whom its notes are about.")
    created_at: datetime = field("When it was added.")
    question: str | None = field("What the Analyst sorts its notes by. Null unless it is counted.")
    note_count = related(
        "How many of the notes that it produced the caller may read.",
        int,
        lambda services: services.notebooks.lines.note_counts,
    )

    @resolver("The Analyst's tallies of its latest 10,000 readable notes. Empty unless it is counted.", list[Answer])
    @staticmethod
    async def answers(line: Parent[agents.Line], info: Info) -> list[counting.Answer]:
        tallies = await info.context.load(info.context.services.notebooks.analyst.tallies, line.id)
        return tallies.answers if tallies else []

    @resolver("How many of those notes wait to be sorted, and are in no tally yet.")
    @staticmethod
    async def unsorted(line: Parent[agents.Line], info: Info) -> int:
        tallies = await info.context.load(info.context.services.notebooks.analyst.tallies, line.id)
        return tallies.unsorted if tallies else 0


@dataclass(frozen=True, slots=True)
class Named:
    """An agent of which only the name is known yet."""

    name: str


@strawberry.type(description="The bounds of a notebook. Passing one is LIMIT_EXCEEDED, with its name as the `bound`.")
class NotebookBounds:
    lines: int = field("How many lines an agent can have.")
    line_length: int = field("How many characters a line can have.")
    reread: int = field("How many notes are reread at the start of a conversation.")
    remember_always: int = field("How many business notes can be remembered always.")


@strawberry.type(
    description="Something that writes to Kith, and has a notebook. It comes into being at its first write."
)
class Agent:
    name: str = field("Its name, unique in the organization and compared exactly.")
    memory_enabled = related(
        "Whether it rereads and notices in the conversations that start now.",
        bool,
        lambda services: services.notebooks.agents.switches,
        by="name",
    )
    shared = related(
        "Whether the organization's other agents find its notes and turns in their searches and briefings.",
        bool,
        lambda services: services.notebooks.agents.sharing,
        by="name",
    )
    platform = computed(
        "Whether it is the platform's own, whose lines and switch cannot be changed.",
        bool,
        lambda agent: agent.name in agents.PLATFORM_AGENTS,
    )
    lines = related(
        "What it listens for, oldest first, also while its memory is off.",
        list[Line],
        lambda services: services.notebooks.lines.of_agents,
        by="name",
    )

    @resolver("The bounds of its notebook.", NotebookBounds)
    @staticmethod
    def bounds(info: Info) -> agents.NotebookBounds:
        return info.context.services.notebooks.bounds
