"""Looking after entities: their records, doubtful matches and merges."""

from kith.services.core import Core
from kith.services.entities import Entities
from kith.services.identity.merges import Merges
from kith.services.identity.records import Records
from kith.services.identity.reviews import Reviews
from kith.services.identity.sources import Sources


class Identity:
    def __init__(self, core: Core, entities: Entities) -> None:
        self.records = Records(core, entities)
        self.merges = Merges(core)
        self.reviews = Reviews(core)
        self.sources = Sources(core)
