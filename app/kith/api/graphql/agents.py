"""Agents."""

from dataclasses import dataclass

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.lines import Line
from kith.api.graphql.relations import computed, related
from kith.notebooks.models import agents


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
        empty=False,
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
        empty=[],
    )

    @resolver("The bounds of its notebook.", NotebookBounds)
    @staticmethod
    def bounds(info: Info) -> agents.NotebookBounds:
        return info.context.services.notebooks.bounds
