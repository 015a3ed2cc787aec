"""Finding agents, and setting their lines and switches."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.agents import Agent, Line
from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.notebooks.inputs import AGENT
from kith.core.inputs import parse
from kith.notebooks.models import agents

LineId = Annotated[ID, argument("The line's id.")]


@strawberry.type
class Query:
    @resolver("One agent, or null if it has never written. Needs `read`.", Agent | None)
    async def agent(self, info: Info, name: Annotated[str | None, argument(AGENT)] = None) -> agents.Agent | None:
        wanted = parse(agents.AgentInput, {"agent": name})
        return await info.context.services.notebooks.agents.get(info.context.caller, wanted)

    @resolver("The agents whose notebooks the key reaches, by name. Needs `read`.", list[Agent], name="agents")
    async def every_agent(self, info: Info) -> list[agents.Agent]:
        return await info.context.services.notebooks.agents.every(info.context.caller)


@strawberry.type
class Mutation:
    @resolver(
        "Tells an agent what to notice in the conversations that end from now on. If it has this line already, that "
        "one is returned. Needs `manage`.",
        Line,
    )
    @arguments("text", "about", about="Whom its notes are about.", agent=AGENT)
    async def add_line(self, info: Info, wanted: agents.AddLineInput) -> agents.Line:
        return await info.context.services.notebooks.lines.add(info.context.caller, wanted)

    @resolver("Rewords or moves a line, for what is noted afterwards. A counted one is CONFLICT. Needs `manage`.", Line)
    async def reword_line(self, info: Info, wanted: agents.RewordLineInput) -> agents.Line:
        return await info.context.services.notebooks.lines.reword(info.context.caller, wanted)

    @resolver(
        "Removes a line for good, with its question and answers, and returns its id. Its notes stay. Needs `manage`."
    )
    async def remove_line(self, info: Info, id: LineId) -> ID:
        return ID(await info.context.services.notebooks.lines.remove(info.context.caller, id))

    @resolver(
        "Has the Analyst sort a line's notes into answers to a question, in the background. Needs `manage`.", Line
    )
    async def count_line(self, info: Info, wanted: agents.CountLineInput) -> agents.Line:
        return await info.context.services.notebooks.lines.count(info.context.caller, wanted)

    @resolver("Puts a note under another of a counted line's answers, and returns the line. Needs `manage`.", Line)
    async def move_note(self, info: Info, wanted: agents.MoveNoteInput) -> agents.Line:
        return await info.context.services.notebooks.analyst.move(info.context.caller, wanted)

    @resolver("Deletes a counted line's question and answers, and keeps the line. Needs `manage`.", Line)
    async def stop_counting_line(self, info: Info, id: LineId) -> agents.Line:
        return await info.context.services.notebooks.lines.stop_counting(info.context.caller, id)

    @resolver("Turns an agent's memory on or off, for the conversations that start from now on. Needs `manage`.", Agent)
    @arguments("enabled", agent=AGENT)
    async def set_memory_enabled(self, info: Info, wanted: agents.SwitchInput) -> agents.Agent:
        return await info.context.services.notebooks.agents.switch(info.context.caller, wanted)

    @resolver(
        "Opens an agent's notebook to the other agents' searches and briefings, or closes it. Needs `manage`.", Agent
    )
    @arguments("shared", agent=AGENT)
    async def set_notebook_shared(self, info: Info, wanted: agents.SharingInput) -> agents.Agent:
        return await info.context.services.notebooks.agents.share(info.context.caller, wanted)
