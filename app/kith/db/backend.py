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
