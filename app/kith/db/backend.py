"""What every feature's services are built on."""

from dataclasses import dataclass

from kith.core.limits import Limits
from kith.db.database import Database
from kith.db.writer import Writer


@dataclass(frozen=True)
class Backend:
    database: Database
    writer: Writer
    limits: Limits


class Service:
    def __init__(self, backend: Backend) -> None:
        self._database = backend.database
        self._writer = backend.writer
        self._limits = backend.limits
