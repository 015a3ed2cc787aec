"""Contacts, and the entities whose records hold their keys."""

from collections.abc import Collection
from dataclasses import dataclass

from kith.domain import entity_contacts
from kith.domain.entities import USERS_SOURCE, EntityKind
from kith.domain.filing import record_key
from kith.domain.ids import token
from kith.domain.inputs import to_json
from kith.domain.key_holders import MOST_PEOPLE, Holding
from kith.domain.notebooks.notes import contact_id
from kith.domain.phones import spellings
from kith.store.database import Runner
from kith.store.statements import Command, Statement
from kith.store.writer import Transaction


@dataclass(frozen=True, slots=True)
class Holder:
    id: str
    kind: EntityKind
    label: str | None


_HOLDERS = Statement("contacts/holders", tuple[str, list[Holder]])
_HOLDINGS = Statement("contacts/holdings", tuple[str, list[Holding]])
_REPOINT = Command("contacts/repoint")
_DROP_UNUSED = Command("contacts/drop_unused")


async def holders(runner: Runner, org: str, contact_keys: Collection[str]) -> dict[str, list[Holder]]:
    """For each key, the people who hold it or, if none does, the organizations. Two stand for any greater number."""
    rows = []
    for key in contact_keys:
        identifier, user_id = entity_contacts.identifier(key), entity_contacts.user_id(key)
        user_key = user_id and record_key(org, USERS_SOURCE, user_id)
        rows.append({"key": key, "identifier": identifier and token(org, identifier), "user_key": user_key})
    return dict(await _HOLDERS.all(runner, org=org, rows=rows)) if rows else {}


async def holdings(runner: Runner, org: str, contact_keys: Collection[str]) -> dict[str, list[Holding]]:
    """The people's records that hold each key, for the keys that something is kept under."""
    rows = []
    for key in contact_keys:
        identifier = entity_contacts.identifier(key)
        held = {"identifier": identifier and token(org, identifier), "quoted": list(map(to_json, spellings(key)))}
        rows.append({"key": key, "id": contact_id(org, key)} | held)
    return dict(await _HOLDINGS.all(runner, rows=rows, most=MOST_PEOPLE)) if rows else {}


async def repoint(transaction: Transaction, label: str, ids: Collection[str]) -> None:
    await _REPOINT.run(transaction, org=transaction.org, label=label, ids=list(ids))


async def is_shared(runner: Runner, org: str, contact_key: str) -> bool:
    """Whether several people's records hold this number or address, so that it is not known to be any one's."""
    held = (await holders(runner, org, [contact_key]))[contact_key]
    return len(held) > 1 and held[0].kind is EntityKind.PERSON


async def drop_unused(transaction: Transaction, contact_keys: Collection[str]) -> None:
    """A contact key is personal data too, so it goes with the last thing that was kept under it."""
    if contact_keys:
        ids = [contact_id(transaction.org, key) for key in contact_keys]
        await _DROP_UNUSED.run(transaction, org=transaction.org, ids=ids)
