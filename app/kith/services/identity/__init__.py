"""Looking after entities: their records, doubtful matches and merges."""

from kith.services.core import Core
from kith.services.entities import Entities


class Identity:
    def __init__(self, core: Core, entities: Entities) -> None: ...
