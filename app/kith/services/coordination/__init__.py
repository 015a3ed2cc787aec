"""How agents work together through their shared entries."""

from kith.services.core import Core
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.memorizing import Memorizing
from kith.services.search import Search


class Coordination:
    def __init__(
        self, core: Core, entities: Entities, entries: Entries, memorizing: Memorizing, search: Search
    ) -> None: ...
