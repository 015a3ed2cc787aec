"""The entities whose records hold a contact key."""

from collections.abc import Collection
from dataclasses import dataclass

from kith.core.ids import token
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entities import contact_keys as entity_contacts
from kith.entities.models import USERS_SOURCE, EntityKind
from kith.entities.resolution import record_key


@dataclass(frozen=True, slots=True)
class Holder:
    id: str
    kind: EntityKind
    label: str | None


_HOLDERS = Statement("entities/holders", tuple[str, list[Holder]])


async def of(runner: Runner, org: str, contact_keys: Collection[str]) -> dict[str, list[Holder]]:
    """For each key, the people who hold it or, if none does, the organizations. Two stand for any greater number."""
    rows = []
    for key in contact_keys:
        identifier, user_id = entity_contacts.identifier(key), entity_contacts.user_id(key)
        user_key = user_id and record_key(org, USERS_SOURCE, user_id)
        rows.append({"key": key, "identifier": identifier and token(org, identifier), "user_key": user_key})
    return dict(await _HOLDERS.all(runner, org=org, rows=rows)) if rows else {}


async def is_shared(runner: Runner, org: str, contact_key: str) -> bool:
    """Whether several people's records hold this number or address, so that it is not known to be any one's."""
    held = (await of(runner, org, [contact_key]))[contact_key]
    return len(held) > 1 and held[0].kind is EntityKind.PERSON
