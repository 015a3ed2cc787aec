"""Whether requests can be served."""

from kith.store import migrations
from kith.store.database import Database


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check(self) -> None:
        """Raises `Unavailable` unless the store answers."""
        await migrations.applied(self._database)

    def check_room(self) -> None:
        """Raises `Unavailable` if the store's disk is too full for a write."""
        self._database.check_room(False)
