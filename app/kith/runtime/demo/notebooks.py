"""The demo's lines, conversations and notes.

The script says which turns answer which lines, so the demo needs no noticing model. The rest is the real job: it
removes names from business notes, marks hearsay, drops repeats and links each note to its line and conversation.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from kith.application import Services
from kith.core.caller import Caller
from kith.core.inputs import parse
from kith.ml.noticing import Cue, LineSubject, Noticed, Speaker, Turn
from kith.notebooks.models.agents import AddLineInput, CountLineInput, SwitchInput
from kith.notebooks.models.conversations import StartConversationInput
from kith.notebooks.models.notes import AddNoteInput, CorrectNoteInput, NoteScope
from kith.notebooks.models.turns import TurnInput
from kith.notebooks.service import Notebooks


class _ScriptedNoticer:
    def __init__(self) -> None:
        self.answered: Mapping[int, str] = {}
        """The id of the line that a turn of the present conversation answers, by the turn's position."""
        self.answers: dict[str, str] = {}
        """The answer that a note gives to its line's question, by its words."""

    async def notice(self, lines: Sequence[Cue], turns: Sequence[Turn]) -> list[Noticed]:
        business = {line.line_id: line.about is LineSubject.BUSINESS for line in lines}
        return [
            Noticed(line, turns[at].text, at, hearsay=business[line] and turns[at].speaker is Speaker.CONTACT)
            for at, line in self.answered.items()
            if line in business
        ]

    async def sort(self, question: str, answers: Sequence[str], notes: Sequence[str]) -> list[str | None]:
        return [self.answers.get(note) for note in notes]

    async def prepare(self) -> None:
        """There is nothing to fetch."""

    async def close(self) -> None:
        """There is nothing to give back."""


async def fill_notebooks(services: Services, caller: Caller, script: dict[str, Any]) -> None:
    noticer = _ScriptedNoticer()
    notebooks = services.notebooks_with(noticer)
    questions = {name: line.pop("counted") for name, line in script["lines"].items() if "counted" in line}
    lines = {
        name: (await notebooks.lines.add(caller, parse(AddLineInput, line))).id
        for name, line in script["lines"].items()
    }
    for note in script["notes"]:
        always = note.pop("always", False)
        added = await notebooks.notes.add(caller, parse(AddNoteInput, note))
        if always:
            await notebooks.notes.correct(caller, CorrectNoteInput(id=added.id, remember_always=True))
    for conversation in script["conversations"]:
        noticer.answered = {at: lines[turn[2]] for at, turn in enumerate(conversation["turns"]) if turn[2:]}
        noticer.answers |= {turn[1]: turn[3] for turn in conversation["turns"] if turn[3:]}
        await _hold(notebooks, caller, conversation)
    for name, question in questions.items():
        counting = notebooks.lines.count(caller, parse(CountLineInput, question | {"id": lines[name]}))
        await asyncio.gather(counting, notebooks.analyst.sort(caller.org, lines[name]))  # In one commit, as below.
    for agent in script["memory_off"]:
        await notebooks.agents.switch(caller, SwitchInput(agent=agent, enabled=False))


async def _hold(notebooks: Notebooks, caller: Caller, script: dict[str, Any]) -> None:
    turns = [parse(TurnInput, {"speaker": speaker, "text": text}) for speaker, text, *_ in script.pop("turns")]
    working_note = script.pop("working_note", None)
    held = (await notebooks.recording.start(caller, parse(StartConversationInput, script))).id
    await notebooks.recording.add_turns(caller, held, turns)
    if working_note:
        wanted = AddNoteInput(scope=NoteScope.PER_SESSION, content=working_note, conversation_id=held)
        await notebooks.notes.add(caller, wanted)
    # These two share a commit, so that no running server finds the job unclaimed and fetches its model for it.
    await asyncio.gather(notebooks.conversations.end(caller, held), notebooks.jobs.run(caller.org, held))
