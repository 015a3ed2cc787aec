"""Looking after entities: their records, doubtful matches and merges."""

from kith.db.backend import Backend
from kith.entities.service.entities import Entities
from kith.entities.service.merges import Merges
from kith.entities.service.records import Records
from kith.entities.service.reviews import Reviews
from kith.entities.service.sources import Sources


class Identity:
    def __init__(self, backend: Backend, entities: Entities) -> None:
        self.records = Records(backend, entities)
        self.merges = Merges(backend)
        self.reviews = Reviews(backend)
        self.sources = Sources(backend)
