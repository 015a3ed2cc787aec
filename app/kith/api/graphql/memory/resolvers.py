"""The search over every kind of memory, and the briefing."""

from datetime import datetime
from operator import attrgetter
from typing import Annotated, Any

import strawberry
from strawberry import ID

from kith.api.graphql.agents import Agent, Named
from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.entries.resolvers import Hit
from kith.api.graphql.entries.types import Entry
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.notebooks.types import Note, Turn
from kith.api.graphql.pages.types import Page
from kith.api.graphql.relations import computed
from kith.memory import briefing, models
from kith.memory.models import MemoryKind

strawberry.enum(
    MemoryKind,
    description="The kinds of hit. A TURN was said in a conversation, and a RELATION answers “Who manages Bo?”",
)


def _shown(name: str, description: str, returns: object) -> Any:
    return computed(description, returns, attrgetter(f"shown.{name}"))


def _memory(kind: MemoryKind, returns: object) -> Any:
    return computed(f"The {kind}, if it is one.", returns, lambda hit: hit.memory if hit.shown.kind is kind else None)


@strawberry.type
class _AnyMemory:
    memory_id = computed("The id of the entry, note, turn, page or relation.", ID, attrgetter("memory.id"))
    kind = _shown("kind", "What it is.", MemoryKind)
    content: str = field("All of its words. An entry that has only a title has that here.")
    occurred_at = _shown("occurred_at", "When it happened, was said or was written.", datetime)
    source: str = field(
        "A synced file with its page or heading, another entry's source id or else its author, a note's agent, a "
        "turn's conversation, or a page's folder and key."
    )
    mention: bool = field("Whether it only mentions whom the search names, and has no link to them.")
    agent = computed("The agent that wrote it, or held its conversation.", Agent, lambda hit: Named(hit.shown.agent))
    entry = _memory(MemoryKind.ENTRY, Entry | None)
    note = _memory(MemoryKind.NOTE, Note | None)
    turn = _memory(MemoryKind.TURN, Turn | None)


@strawberry.type(description="A memory of any kind that a search found.")
class MemoryHit(_AnyMemory, Hit):
    page = _memory(MemoryKind.PAGE, Page | None)


@strawberry.type(description="A statement about somebody: an entry, a note or a turn.")
class Fact(_AnyMemory):
    earlier: list["Fact"] = field("Up to ten that it replaced, directly or not, newest first. Theirs are empty.")


@strawberry.type(description="What an agent should know before it acts.")
class Briefing:
    text: str = field("A block for a prompt, marked off as data. Each item is dated and cited by id.")
    tokens: int = field("Its size, estimated from above.")
    cited_ids: list[ID] = field("The memories in it, in the order of their numbers: `[1]` is the first.")
    truncated: bool = field("Whether the budget cut an item short, or left one out.")


@strawberry.type
class Query:
    @resolver(
        "The entries, notes, turns and pages that best answer a question, best first. A person's turns, notes and "
        "pages come only when they are named. Needs `read`.",
        list[MemoryHit],
    )
    @arguments("query", filter="Which entries to consider. Its times apply to every kind.")
    async def search_memory(self, info: Info, asked: models.SearchMemoryInput) -> list[models.MemoryHit]:
        return await info.context.services.search.memories(info.context.caller, asked)

    @resolver(
        "Live intents and what is remembered of one person, company or project, as a block for a prompt. Needs `read`.",
        Briefing,
        name="briefing",
    )
    async def brief(self, info: Info, asked: models.BriefingInput) -> briefing.Briefing:
        return await info.context.services.briefings.brief(info.context.caller, asked)

    @resolver(
        "What stands about an entity, newest first, each with what it replaced: its facts and preferences, any other "
        "entry that replaces one and, given `records`, its notes and the turns that replace one. Needs `read`.",
        Connection[Fact],
    )
    async def facts(
        self, info: Info, entity_id: Annotated[ID, argument("The entity's id.")], first: First = 20, after: After = None
    ) -> Listing[models.Fact]:
        return await info.context.listing(info.context.services.facts, entity_id, first, after)


@strawberry.type
class Mutation:
    @resolver(
        "Links up to 100 of a conversation's turns and notes to the statements that they replace, ahead of the "
        "background work. Returns whether none is left. Needs `write`.",
        bool,
    )
    async def link_conversation(self, info: Info, id: Annotated[ID, argument("The conversation's id.")]) -> bool:
        return await info.context.services.replacements.link_conversation(info.context.caller, id)

    @resolver(
        "Makes an outdated memory current again. Nothing that is stored so far will replace it. Returns whether it "
        "was outdated. Needs `manage`.",
        bool,
    )
    async def undo_replacement(
        self, info: Info, id: Annotated[ID, argument("The entry's, note's or turn's id.")]
    ) -> bool:
        return await info.context.services.replacements.undo(info.context.caller, id)
