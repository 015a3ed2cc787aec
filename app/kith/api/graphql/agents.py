"""Agents, and their lines."""

from dataclasses import dataclass
from datetime import datetime

import strawberry
from strawberry import ID

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.relations import computed, related
from kith.api.graphql.tallies import Tally
from kith.ml.noticing import LineSubject
from kith.notebooks.models import agents

strawberry.enum(LineSubject, description="Whom a line's notes are about: the PERSON who calls, or the BUSINESS.")


@strawberry.type(description="One answer to a counted line's question.")
class Answer:
    name: str = field("As the user named it, or the words of a typical note. `Other` holds those that fit none.")
    count: int = field("How many readable notes give it.")
    by_day: list[Tally] = field("The same by UTC day, as YYYY-MM-DD, earliest first.")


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
    answers = related(
        "The Analyst's tallies of its latest 10,000 readable notes. Empty unless it is counted.",
        list[Answer],
        lambda services: services.notebooks.lines.tallies,
    )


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
