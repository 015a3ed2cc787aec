"""Contacts, and the records that hold their keys."""

from collections.abc import Collection

from kith.core.ids import token
from kith.core.inputs import to_json
from kith.core.text.phones import spellings
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.entities import contact_keys as entity_contacts
from kith.entities.contact_keys import contact_id
from kith.notebooks.key_holders import MOST_PEOPLE, Holding

_HOLDINGS = Statement("notebooks/contacts/holdings", tuple[str, list[Holding]])
_REPOINT = Command("notebooks/contacts/repoint")
_DROP_UNUSED = Command("notebooks/contacts/drop_unused")


async def holdings(runner: Runner, org: str, contact_keys: Collection[str]) -> dict[str, list[Holding]]:
    """The people's records that hold each key, for the keys that something is kept under."""
    rows = []
    for key in contact_keys:
        identifier = None if entity_contacts.is_desk(key) else entity_contacts.identifier(key)
        held = {"identifier": identifier and token(org, identifier), "quoted": list(map(to_json, spellings(key)))}
        rows.append({"key": key, "id": contact_id(org, key)} | held)
    return dict(await _HOLDINGS.all(runner, rows=rows, most=MOST_PEOPLE)) if rows else {}


async def repoint(transaction: Transaction, label: str, ids: Collection[str]) -> None:
    await _REPOINT.run(transaction, org=transaction.org, label=label, ids=list(ids))


async def drop_unused(transaction: Transaction, contact_keys: Collection[str]) -> None:
    """A contact key is personal data too, so it goes with the last thing that was kept under it."""
    if contact_keys:
        ids = [contact_id(transaction.org, key) for key in contact_keys]
        await _DROP_UNUSED.run(transaction, org=transaction.org, ids=ids)
