"""Finds one person across entities and notebooks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kith.domain import entity_contacts
from kith.domain.callers import Caller
from kith.domain.contacts import contact_key
from kith.domain.entities import USERS_SOURCE, Entity, EntityKind
from kith.domain.entity_contacts import USER, record_keys
from kith.domain.key_holders import former_keys
from kith.domain.notebooks.conversations import Conversation
from kith.domain.notebooks.notes import Note, NoteScope, space
from kith.domain.notebooks.readers import Reader
from kith.domain.people import Person
from kith.store import entities, erasure, records
from kith.store.database import Runner
from kith.store.erasure import Holdings
from kith.store.notebooks import contacts, conversations, note_lists


@dataclass(frozen=True, slots=True)
class Found:
    entity: Entity | None
    held: Holdings
    contact_keys: list[str]
    """The key that named the person, if one did, and those that only their entity holds."""
    other_keys: list[str] = field(default_factory=list)
    """Where else something of theirs can be kept: the keys that they share, and their former ones."""

    @property
    def entity_id(self) -> str | None:
        return self.entity.id if self.entity else None

    @property
    def user_ids(self) -> list[str]:
        return [user_id for key in self.contact_keys if (user_id := entity_contacts.user_id(key))]


@dataclass(frozen=True, slots=True)
class Kept:
    """What the notebooks keep under a person's keys."""

    notes: list[Note]
    conversations: list[Conversation]
    doubtful: list[Note | Conversation]
    """What may be theirs, or somebody else's who had the same key."""

    @property
    def ids(self) -> list[str]:
        return [note.id for note in self.notes] + [each.id for each in self.conversations]


def named_key(caller: Caller, person: Person) -> str | None:
    """None if the person was named otherwise, or by a withheld number."""
    if person.user_id is not None:
        return f"{USER}{person.user_id}"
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
        for each in ([USER + record.external_id] if record.source_name == USERS_SOURCE else record_keys(record.profile))
    }
    holders = await contacts.holders(runner, org, keys)
    own = [each for each in keys if all(holder.id == entity.id for holder in holders[each])]
    former = [each for record in held.records for each in former_keys(record.id)]
    others = await contacts.holdings(runner, org, [*(each for each in keys if each not in own), *former])
    return Found(entity, held, list(dict.fromkeys([*named, *own])), list(others))


async def kept(runner: Runner, reader: Reader, found: Found, *, erasing: bool) -> Kept:
    """When `erasing`, what they shared only with people who were erased before is theirs too."""
    keys = [*found.contact_keys, *found.other_keys]
    noted = await note_lists.of_contacts(runner, reader, keys)
    held = await conversations.of_contacts(runner, reader, keys, None)
    keyed: list[Note | Conversation] = [*(note for note in noted if note.contact_key), *held]
    stamped = {record_id for each in keyed for record_id in each.holders or ()}
    known = await records.by_ids(runner, reader.org, stamped) if stamped else {}

    def people(holders: Sequence[str]) -> set[str | None]:
        return {known[each].entity_id if each in known else None for each in holders}

    own, doubtful = set(), []
    for each in keyed:
        whose = people(each.holders or ())
        if not whose:
            is_own = each.contact_key in found.contact_keys
        elif found.entity is None:  # A shared key was named. What is known to be one person's is not the household's.
            is_own = len(whose) > 1 or None in whose
        else:
            is_own = (whose - {None} if erasing else whose) == {found.entity.id}
        if is_own:
            own.add(each.id)
        else:
            doubtful.append(each)
    held = [each for each in held if each.id in own]
    sessions = {space(reader.org, each.agent, NoteScope.PER_SESSION, each.session_key) for each in held}

    def is_theirs(note: Note) -> bool:
        if note.contact_key:
            return note.id in own
        return note.conversation_id in own if note.conversation_id else note.space in sessions

    return Kept(list(filter(is_theirs, noted)), held, doubtful)
