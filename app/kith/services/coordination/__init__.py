"""How agents work together through their shared entries."""

from kith.services.coordination.experts import Experts
from kith.services.coordination.intents import Intents
from kith.services.coordination.knowledge import Knowledge
from kith.services.core import Core
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.memorizing import Memorizing


class Coordination:
    def __init__(self, core: Core, entities: Entities, entries: Entries, memorizing: Memorizing) -> None:
        self.intents = Intents(core, entries, memorizing)
        self.experts = Experts(core, entities, entries)
        self.knowledge = Knowledge(core, memorizing)
