"""Finds the entities that entries are to be linked to, by id, raw fields or user id."""

from collections.abc import Sequence
from dataclasses import dataclass

from kith.core.caller import Caller
from kith.core.errors import Invalid, NotFound
from kith.db.writer import Transaction
from kith.entities import resolution
from kith.entities.repository import entities
from kith.entities.resolution import Incoming
from kith.entities.service.resolver import resolve_records
from kith.entries.links import Through
from kith.entries.models import MemorizeInput

_FIELDS = {Through.ID: "entity_ids", Through.FIELDS: "entity_fields", Through.USER: "user_id"}


@dataclass(frozen=True, slots=True)
class WantedLinks:
    replaced: Sequence[Through]
    entity_ids: Sequence[str]
    records: Sequence[tuple[Through, Incoming]]


def wanted_links(caller: Caller, given: MemorizeInput, author: str, occasion: str) -> WantedLinks:
    """`occasion` is the same for every write of one entry, and different for any other."""
    records = []
    if given.entity_fields is not None:
        if not given.entity_fields:
            raise Invalid("Give at least one field, such as an email address, or leave it out.", field="entity_fields")
        records.append(
            (Through.FIELDS, resolution.raw_fields(caller.organization, given.entity_fields, author, occasion))
        )
    if given.user_id is not None:
        records.append((Through.USER, resolution.user(caller.organization, given.user_id, author)))
    replaced = [through for through, name in _FIELDS.items() if name in given.model_fields_set]
    return WantedLinks(replaced, given.entity_ids or (), records)


async def find_links(transaction: Transaction, batch: Sequence[WantedLinks]) -> list[list[tuple[str, str]]]:
    """The (entity, handle) pairs of each item. Records are filed first, since one may merge the entities named."""
    placed = iter(await resolve_records(transaction, [record for wanted in batch for _, record in wanted.records]))
    named = await entities.by_ids(transaction, transaction.org, {i for wanted in batch for i in wanted.entity_ids})
    found = []
    for index, wanted in enumerate(batch):
        if unknown := [entity_id for entity_id in wanted.entity_ids if entity_id not in named]:
            raise NotFound(f"There is no entity with the id `{unknown[0]}`.", field="entity_ids", index=index)
        pairs = [(named[entity_id].id, Through.ID.handle(entity_id)) for entity_id in wanted.entity_ids]
        for (through, _), place in zip(wanted.records, placed, strict=False):
            pairs.append((place.entity_id, through.handle(place.record_id)))
        found.append(pairs)
    return found
