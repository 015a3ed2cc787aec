"""Finding and deleting all that is held on an entity."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.domain.changes import Action, Subject
from kith.store import feed, passages
from kith.store.database import Runner
from kith.store.statements import Command, Statement
from kith.store.writer import Transaction


@dataclass(frozen=True, slots=True)
class HeldRecord:
    id: str
    source_name: str
    external_id: str
    data: str
    profile: str
    updated_at: datetime


@dataclass(frozen=True, slots=True)
class Holdings:
    ids: Sequence[str] = ()
    """The entity's id, and those of the entities that it absorbed."""
    records: Sequence[HeldRecord] = ()
    entries: Sequence[tuple[str, bool]] = ()
    """Each entry that is or was about it, and whether it is about nobody else."""

    @property
    def own_entries(self) -> list[str]:
        return [entry_id for entry_id, alone in self.entries if alone]

    @property
    def shared_entries(self) -> list[str]:
        return [entry_id for entry_id, alone in self.entries if not alone]


_HOLDINGS = Statement("erasure/holdings", Holdings)
_ENTRIES = Command("erasure/entries")
_ENTITY = Command("erasure/entity")
_RELINK = Command("erasure/relink")


async def holdings(runner: Runner, org: str, entity_id: str, *, with_entries: bool) -> Holdings:
    return await _HOLDINGS.first(runner, org=org, id=entity_id, with_entries=with_entries) or Holdings()


async def erase(transaction: Transaction, held: Holdings) -> None:
    org = transaction.org
    transaction.record(Subject.RECORD, Action.DELETED, (record.id for record in held.records))
    await feed.record_erasure(transaction, held.ids, held.own_entries, held.shared_entries)
    await passages.remove(transaction, held.own_entries)
    await _ENTRIES.run(transaction, org=org, ids=held.own_entries)
    await _ENTITY.run(transaction, org=org, ids=held.ids)
    await _RELINK.run(transaction, org=org, ids=held.shared_entries)
