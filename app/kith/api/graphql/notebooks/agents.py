"""Finding agents, and setting their lines and switches."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql import fields
from kith.api.graphql.agents import Agent
from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver
from kith.api.graphql.lines import Line
from kith.api.graphql.notebooks.inputs import AgentName
from kith.core.inputs import parse
from kith.ml.noticing import LineSubject
from kith.notebooks.models import agents

LineId = Annotated[ID, fields.argument("The line's id.")]


@strawberry.type
class Query:
    @resolver("One agent, or null if it has never written. Needs `read`.", Agent | None)
    async def agent(self, info: Info, name: AgentName = None) -> agents.Agent | None:
        return await info.context.services.notebooks.agents.get(
            info.context.caller, parse(agents.AgentInput, {"agent": name})
        )

    @resolver("The agents whose notebooks the key reaches, by name. Needs `read`.", list[Agent], name="agents")
    async def every_agent(self, info: Info) -> list[agents.Agent]:
        return await info.context.services.notebooks.agents.every(info.context.caller)


@strawberry.type
class Mutation:
    @resolver("Tells an agent what to notice in the conversations that end from now on. Needs `manage`.", Line)
    async def add_line(
        self,
        info: Info,
        text: Annotated[
            str, fields.argument("Plain words, such as `Their allergies`: by default at most 300 characters.")
        ],
        about: Annotated[LineSubject, fields.argument("Whom its notes are about.")],
        agent: AgentName = None,
    ) -> agents.Line:
        wanted = parse(agents.AddLineInput, {"agent": agent, "text": text, "about": about})
        return await info.context.services.notebooks.lines.add(info.context.caller, wanted)

    @resolver("Rewords or moves a line, for what is noted afterwards. A counted one is CONFLICT. Needs `manage`.", Line)
    async def reword_line(
        self,
        info: Info,
        id: LineId,
        text: Annotated[str | None, fields.argument("Its new words.")] = None,
        about: Annotated[LineSubject | None, fields.argument("Its new subject.")] = None,
    ) -> agents.Line:
        wanted = parse(agents.RewordLineInput, {"id": id, "text": text, "about": about})
        return await info.context.services.notebooks.lines.reword(info.context.caller, wanted)

    @resolver(
        "Removes a line for good, with its question and answers, and returns its id. Its notes stay. Needs `manage`."
    )
    async def remove_line(self, info: Info, id: LineId) -> ID:
        return ID(await info.context.services.notebooks.lines.remove(info.context.caller, id))

    @resolver("Has the Analyst sort a line's notes into answers to a question. Needs `manage`.", Line)
    async def count_line(
        self,
        info: Info,
        id: LineId,
        question: Annotated[str, fields.argument("Such as `How did they hear of us?`.")],
        answers: Annotated[
            list[str] | None, fields.argument("At most 20. Without them, like notes are grouped.")
        ] = None,
    ) -> agents.Line:
        wanted = parse(agents.CountLineInput, {"id": id, "question": question, "answers": answers})
        return await info.context.services.notebooks.lines.count(info.context.caller, wanted)

    @resolver("Deletes a counted line's question and answers, and keeps the line. Needs `manage`.", Line)
    async def stop_counting_line(self, info: Info, id: LineId) -> agents.Line:
        return await info.context.services.notebooks.lines.stop_counting(info.context.caller, id)

    @resolver("Turns an agent's memory on or off, for the conversations that start from now on. Needs `manage`.", Agent)
    async def set_memory_enabled(
        self,
        info: Info,
        enabled: Annotated[bool, fields.argument("Off keeps the existing notes.")],
        agent: AgentName = None,
    ) -> agents.Agent:
        wanted = parse(agents.SwitchInput, {"agent": agent, "enabled": enabled})
        return await info.context.services.notebooks.agents.switch(info.context.caller, wanted)
