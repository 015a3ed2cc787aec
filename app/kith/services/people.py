"""Finds one person across entities and notebooks."""

from dataclasses import dataclass

from kith.domain import entity_contacts
from kith.domain.callers import Caller
from kith.domain.contacts import contact_key
from kith.domain.entities import USERS_SOURCE, Entity, EntityKind
from kith.domain.filing import Known
from kith.domain.matching import Profile
from kith.domain.people import Person
from kith.store import entities, erasure
from kith.store.database import Runner
from kith.store.erasure import Holdings
from kith.store.notebooks import contacts


@dataclass(frozen=True, slots=True)
class Found:
    entity: Entity | None
    held: Holdings
    contact_keys: list[str]
    """The key that named the person, if one did, and those that only their entity holds."""

    @property
    def entity_id(self) -> str | None:
        return self.entity.id if self.entity else None


def named_key(caller: Caller, person: Person) -> str | None:
    """None if the person was named otherwise, or by a withheld number."""
    if person.user_id is not None:
        return f"{entity_contacts.USER}{person.user_id}"
    return person.contact_key and contact_key(person.contact_key, caller.organization.region)


async def entity_of(runner: Runner, org: str, entity_id: str | None, key: str | None) -> Entity | None:
    """A shared number, or a company's switchboard, leads to no one person's entity."""
    if key is not None:
        held = (await contacts.holders(runner, org, [key]))[key]
        own = len(held) == 1 and (held[0].kind is EntityKind.PERSON or entity_contacts.user_id(key))
        entity_id = held[0].id if own else None
    return (await entities.by_ids(runner, org, [entity_id])).get(entity_id) if entity_id else None


async def find(runner: Runner, org: str, entity_id: str | None, key: str | None, *, with_entries: bool = True) -> Found:
    entity = await entity_of(runner, org, entity_id, key)
    named = [key] if key else []
    if entity is None:
        return Found(None, Holdings(), named)
    held = await erasure.holdings(runner, org, entity.id, with_entries=with_entries)
    keys = {
        each: None
        for record in held.records
        for each in entity_contacts.contact_keys(
            Known(Profile.loads(record.profile), [record.external_id] if record.source_name == USERS_SOURCE else [])
        )
    }
    holders = await contacts.holders(runner, org, keys)
    own = [each for each in keys if all(holder.id == entity.id for holder in holders[each])]
    return Found(entity, held, list(dict.fromkeys([*named, *own])))
