"""Agents, their lines and their switches."""

from datetime import datetime

from pydantic import Field

from kith.api.mcp.tools.forgetting import Deleted
from kith.api.operations import ById, operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Response
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.counts import Tally
from kith.ml.noticing import LineSubject
from kith.notebooks.models import agents
from kith.notebooks.models.agents import (
    AddLineInput,
    AgentInput,
    CountLineInput,
    MoveNoteInput,
    NotebookBounds,
    RewordLineInput,
    SharingInput,
    SwitchInput,
)

_LINE_ID = ArgumentAliases({"line_id": "id"})


class Agent(Response):
    name: str
    memory_enabled: bool
    shared: bool = Field(description="Whether other agents' searches and briefings cover its notebook.")


class Agents(Response):
    agents: list[Agent]


class Answer(Response):
    name: str
    count: int = Field(description="How many people give it. `list_notes` lists its notes.")
    by_day: list[Tally]


class Line(Response):
    """A user's own words for what an agent should pick up."""

    id: str
    text: str
    about: LineSubject
    created_at: datetime
    note_count: int = 0
    question: str | None = Field(description="What the Analyst sorts its notes by. Null unless it is counted.")
    answers: list[Answer] = Field([], validation_alias="tallies", description="The Analyst's tallies.")
    unsorted: int = Field(0, description="How many notes wait to be sorted, and are in no tally yet.")


class Lines(Response):
    agent: Agent | None = Field(description="Null if it has never written.")
    lines: list[Line] = Field(description="Oldest first.")
    bounds: NotebookBounds


async def _shown(services: Services, caller: Caller, *found: agents.Line) -> list[Line]:
    counts = await services.notebooks.lines.note_counts(caller, [line.id for line in found])
    counted = [line.id for line in found if line.question]
    tallies = await services.notebooks.analyst.tallies(caller, counted) if counted else {}
    shown = {
        line_id: {"answers": list(map(Answer.of, each.answers)), "unsorted": each.unsorted}
        for line_id, each in tallies.items()
    }
    return [Line.of(line, note_count=counts.get(line.id, 0), **shown.get(line.id, {})) for line in found]


async def _one(services: Services, caller: Caller, line: agents.Line) -> Line:
    return (await _shown(services, caller, line))[0]


@operation(Permission.READ, "List the agents whose notebooks you reach, and whether each one's memory is on.")
async def list_agents(services: Services, caller: Caller) -> Agents:
    return Agents(agents=[Agent.of(agent) for agent in await services.notebooks.agents.every(caller)])


@operation(
    Permission.READ,
    "List an agent's lines, which say what it should notice in conversations, with how many notes each has produced, "
    "the tallies of the counted ones, and the notebook's bounds.",
)
async def list_lines(services: Services, caller: Caller, wanted: AgentInput) -> Lines:
    agent = await services.notebooks.agents.get(caller, wanted)
    found = (await services.notebooks.lines.of_agents(caller, [agent.name])).get(agent.name, []) if agent else []
    lines = await _shown(services, caller, *found)
    return Lines(agent=Agent.of(agent) if agent else None, lines=lines, bounds=services.notebooks.bounds)


@operation(
    Permission.MANAGE,
    "Tell an agent what to notice in the conversations that end from now on. A line only listens: it prompts no "
    "questions.",
)
async def add_line(services: Services, caller: Caller, wanted: AddLineInput) -> Line:
    return await _one(services, caller, await services.notebooks.lines.add(caller, wanted))


@operation(
    Permission.MANAGE,
    "Reword a line, or move it between person and business, for what is noted afterwards. A counted line is CONFLICT.",
    _LINE_ID,
    destroys=True,
)
async def reword_line(services: Services, caller: Caller, wanted: RewordLineInput) -> Line:
    return await _one(services, caller, await services.notebooks.lines.reword(caller, wanted))


@operation(Permission.MANAGE, "Remove a line, with its question and answers. Its notes stay.", _LINE_ID, destroys=True)
async def remove_line(services: Services, caller: Caller, named: ById) -> Deleted:
    return Deleted(id=await services.notebooks.lines.remove(caller, named.id))


@operation(Permission.MANAGE, "Have the Analyst sort a line's notes into answers to a question, over time.", _LINE_ID)
async def count_line(services: Services, caller: Caller, wanted: CountLineInput) -> Line:
    return await _one(services, caller, await services.notebooks.lines.count(caller, wanted))


@operation(
    Permission.MANAGE, "Put a note under another of a counted line's answers.", ArgumentAliases({"note_id": "id"})
)
async def move_note(services: Services, caller: Caller, wanted: MoveNoteInput) -> Line:
    return await _one(services, caller, await services.notebooks.analyst.move(caller, wanted))


@operation(Permission.MANAGE, "Delete a counted line's question and answers. The line stays.", _LINE_ID, destroys=True)
async def stop_counting_line(services: Services, caller: Caller, named: ById) -> Line:
    return await _one(services, caller, await services.notebooks.lines.stop_counting(caller, named.id))


@operation(
    Permission.MANAGE,
    "Turn an agent's memory on or off, for the conversations that start from now on. While it is off, nothing is "
    "reread or noticed.",
)
async def set_memory_enabled(services: Services, caller: Caller, wanted: SwitchInput) -> Agent:
    return Agent.of(await services.notebooks.agents.switch(caller, wanted))


@operation(Permission.MANAGE, "Open an agent's notebook to the other agents' searches and briefings, or close it.")
async def set_notebook_shared(services: Services, caller: Caller, wanted: SharingInput) -> Agent:
    return Agent.of(await services.notebooks.agents.share(caller, wanted))
