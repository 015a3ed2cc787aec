"""Finds the person whom a call names."""

from kith.core.caller import Caller
from kith.core.text.contacts import contact_key
from kith.db.database import Runner
from kith.entities.contact_keys import USER, is_desk, record_keys, user_id
from kith.entities.models import USERS_SOURCE, EntityKind
from kith.entities.repository import entities, key_holders
from kith.privacy import repository
from kith.privacy.models import Person
from kith.privacy.subjects import DataSubject


def named_key(caller: Caller, person: Person) -> str | None:
    """None if the person was named otherwise, or by a withheld number."""
    if person.user_id is not None:
        return f"{USER}{person.user_id}"
    return person.contact_key and contact_key(person.contact_key, caller.organization.region)


async def find(runner: Runner, org: str, entity_id: str | None, key: str | None) -> DataSubject:
    """A shared number, or a company's switchboard, leads to no one person's entity."""
    shared = []
    if key is not None:
        held = (await key_holders.of(runner, org, [key]))[key]
        entity_id = held[0].id if len(held) == 1 and (held[0].kind is EntityKind.PERSON or user_id(key)) else None
        shared = [key] if len(held) > 1 and held[0].kind is EntityKind.PERSON else []
    entity = (await entities.by_ids(runner, org, [entity_id])).get(entity_id) if entity_id else None
    named = [key] if key else []
    if entity is None:
        return DataSubject(None, named, shared)
    ids, records = await repository.subject(runner, org, [entity.id])
    keys = {
        each: None
        for record in records
        for each in ([USER + record.external_id] if record.source_name == USERS_SOURCE else record_keys(record.profile))
    }
    holders = await key_holders.of(runner, org, [each for each in keys if not user_id(each)])
    own = [
        each for each in keys if not is_desk(each) and all(holder.id == entity.id for holder in holders.get(each, ()))
    ]
    return DataSubject(
        entity, list(dict.fromkeys([*named, *own])), [each for each in keys if each not in own], ids, records
    )
