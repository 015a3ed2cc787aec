"""Notebooks: what an agent is told to notice, what it noticed, and forgetting it again."""

from datetime import timedelta

from kith.ml.noticer import Noticer
from kith.notebooks.models.agents import NotebookBounds
from kith.notebooks.service.agents import Agents
from kith.notebooks.service.analyst import Analyst
from kith.notebooks.service.conversations.changing import Conversations
from kith.notebooks.service.conversations.recording import Recording
from kith.notebooks.service.conversations.transcripts import Transcripts
from kith.notebooks.service.forgetting import Forgetting
from kith.notebooks.service.jobs import Jobs
from kith.notebooks.service.lines import Lines
from kith.notebooks.service.notes import Notes
from kith.notebooks.service.noticing import Noticing
from kith.notebooks.service.reading import Reading
from kith.notebooks.service.retention import Retention
from kith.notebooks.service.sheets import Sheets
from kith.search.service.backend import SearchBackend


class Notebooks:
    def __init__(self, backend: SearchBackend, noticer: Noticer, bounds: NotebookBounds, idle: timedelta) -> None:
        self.bounds = bounds
        self.jobs = Jobs(backend, Noticing(backend, noticer), noticer)
        self.analyst = Analyst(backend, noticer)
        self.retention = Retention(backend)
        self.agents = Agents(backend)
        self.lines = Lines(backend, bounds, self.jobs)
        self.conversations = Conversations(backend, bounds, self.jobs)
        self.recording = Recording(backend, bounds, idle, self.jobs)
        self.transcripts = Transcripts(backend)
        self.notes = Notes(backend, bounds)
        self.reading = Reading(backend, self.analyst)
        self.sheets = Sheets(backend)
        self.forgetting = Forgetting(backend)
