"""Notebooks: what an agent is told to notice, what it noticed, and forgetting it again."""

from datetime import timedelta

from kith.domain.notebooks.agents import NotebookBounds
from kith.models.noticer import Noticer
from kith.services.core import Core
from kith.services.notebooks.agents import Agents
from kith.services.notebooks.conversations import Conversations
from kith.services.notebooks.forgetting import Forgetting
from kith.services.notebooks.jobs import Jobs
from kith.services.notebooks.lines import Lines
from kith.services.notebooks.notes import Notes
from kith.services.notebooks.noticing import Noticing
from kith.services.notebooks.reading import Reading
from kith.services.notebooks.retention import Retention
from kith.services.notebooks.sheets import Sheets
from kith.services.notebooks.transcripts import Transcripts


class Notebooks:
    def __init__(self, core: Core, noticer: Noticer, bounds: NotebookBounds, idle: timedelta) -> None:
        self.bounds = bounds
        self.jobs = Jobs(core, Noticing(core, noticer), noticer)
        self.retention = Retention(core)
        self.agents = Agents(core)
        self.lines = Lines(core, bounds, self.jobs)
        self.conversations = Conversations(core, bounds, idle, self.jobs)
        self.transcripts = Transcripts(core)
        self.notes = Notes(core, bounds)
        self.reading = Reading(core)
        self.sheets = Sheets(core)
        self.forgetting = Forgetting(core)
