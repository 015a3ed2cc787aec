"""How agents work together through their shared entries."""

from kith.coordination.service.experts import Experts
from kith.coordination.service.intents import Intents
from kith.coordination.service.knowledge import Knowledge
from kith.entities.service.entities import Entities
from kith.entries.service.memorizing import Memorizing
from kith.entries.service.reading import Entries
from kith.search.service.backend import SearchBackend


class Coordination:
    def __init__(self, backend: SearchBackend, entities: Entities, entries: Entries, memorizing: Memorizing) -> None:
        self.intents = Intents(backend, entries, memorizing)
        self.experts = Experts(backend, entities, entries)
        self.knowledge = Knowledge(backend, memorizing)
